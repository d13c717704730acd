import type { EditRequest, EditResult } from '../../protocol/editing';
import type { EngineClient } from '../engine-client';
import { showRefusals } from '../notify';
import { UnsavedFiles } from './buffers';
import { offerUndo } from './undo';

/** The editor adds the unsaved text itself. */
export type BatchEdits = Omit<EditRequest, 'unsaved' | 'dryRun'>;

/**
 * The one way to change captions; call it in turn. A file with unsaved changes gets the edit in its buffer,
 * and the engine writes the others. The user is told what was refused and, with `summarise`, offered Undo.
 */
export async function writeBatch(
  collection: EngineClient,
  batch: BatchEdits,
  summarise?: (result: EditResult) => string,
): Promise<EditResult> {
  const unsaved = new UnsavedFiles(collection);
  const result = await collection.engine.edit({ ...batch, unsaved: unsaved.texts });
  const { refused } = await unsaved.rewrite(result.buffers);

  const missed = new Set(refused.map(({ path }) => path));
  const outcome: EditResult = {
    ...result,
    changed: result.changed.filter(({ paths }) => !paths.some((path) => missed.has(path))),
    buffers: result.buffers.filter(({ path }) => !missed.has(path)),
    refused: [...result.refused, ...refused],
  };
  showRefusals(outcome.refused);
  if (summarise && result.batch !== undefined) offerUndo(summarise(outcome), collection, result.batch);
  return outcome;
}
