import { posix } from 'node:path';
import type { EditRequest, EditResult } from '../protocol/engine';
import { rewriteBuffer, unsavedCaptions } from './buffers';
import { type Change, changes, inTurn } from './change-history';
import type { Collection } from './collection';
import { offerUndo, showRefusals } from './notify';
import { undoChange } from './undo';
import { counted, listed } from './wording';

type Edits = EditRequest['edits'];

/**
 * The one way to change captions. A file with unsaved changes gets the edit in its buffer, and the engine
 * writes the others. The user is told what was refused, and offered Undo unless `quiet`, which is for a
 * view that shows the change itself.
 */
export function applyEdits(
  collection: Collection,
  edits: Edits,
  { quiet = false } = {},
): Promise<EditResult> {
  return inTurn(async () => {
    const documents = unsavedCaptions(collection);
    const unsaved = Object.fromEntries([...documents].map(([path, document]) => [path, document.getText()]));
    const result = await collection.engine.edit({ edits, unsaved });

    const change: Change = { collection, written: [], buffers: [] };
    const outcome: EditResult = { changed: [], buffers: [], refused: [...result.refused] };
    const texts = new Map(result.buffers.map(({ path, text }) => [path, text]));
    for (const item of result.changed) {
      const { file, path } = item;
      const [document, after] = [documents.get(path), texts.get(path)];
      if (!document || after === undefined) {
        change.written.push(path);
      } else if (await rewriteBuffer(document, unsaved[path], after)) {
        change.buffers.push({ file, path, document, before: unsaved[path], after: document.getText() });
        outcome.buffers.push({ path, text: after });
      } else {
        outcome.refused.push({ file, path, message: 'It was edited at the same moment. Try again.' });
        continue;
      }
      outcome.changed.push(item);
    }

    showRefusals(outcome.refused);
    if (outcome.changed.length > 0) {
      changes.push(change);
      if (!quiet) offerUndo(summarise(edits, outcome), () => undoChange(change));
    }
    return outcome;
  });
}

function summarise(edits: Edits, { changed, buffers }: EditResult): string {
  const files = new Set(changed.map(({ file }) => file));
  const made = edits.filter(({ file }) => files.has(file));
  const quoted = (keywords: string[]) => listed([...new Set(keywords)].map((keyword) => `“${keyword}”`));
  const added = quoted(made.flatMap(({ add }) => add ?? []));
  const removed = quoted(made.flatMap(({ remove }) => remove ?? []));
  const where = changed.length === 1 ? posix.basename(changed[0].path) : counted(changed.length, 'caption');
  const unsaved =
    buffers.length === 0 ? '' : ` (${changed.length === 1 ? '' : `${buffers.length} `}not saved yet)`;
  if (!removed) return `Added ${added} to ${where}${unsaved}.`;
  return added ? `Changed ${where}${unsaved}.` : `Removed ${removed} from ${where}${unsaved}.`;
}
