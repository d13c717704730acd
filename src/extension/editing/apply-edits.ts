import { posix } from 'node:path';
import type { EditRequest, EditResult } from '../../protocol/editing';
import type { EditIntent } from '../../protocol/page';
import { counted, listed, quoted } from '../../protocol/wording';
import type { EngineClient } from '../engine-client';
import { inTurn } from './change-history';
import { agreesToXmp, planBatch } from './first-write';
import { writeBatch } from './write-batch';

type Edits = EditRequest['edits'];

/**
 * Makes changes that the user has picked by hand, and so needs no preview of. `quiet` offers no Undo, for a
 * view that shows the change itself. Resolves to nothing if the user backs out of a question.
 */
export function applyEdits(
  collection: EngineClient,
  edits: Edits,
  { quiet = false, ...intent }: EditIntent & { quiet?: boolean } = {},
): Promise<EditResult | undefined> {
  return inTurn(async () => {
    const plan = await planBatch(collection, { edits, byHand: true, ...intent });
    if (!plan || !(await agreesToXmp(plan.result))) return undefined;
    return writeBatch(collection, plan.batch, quiet ? undefined : (outcome) => summarise(edits, outcome));
  });
}

function summarise(edits: Edits, { changed, buffers }: EditResult): string {
  if (changed.length === 0) return 'No caption changed. Marked it as reviewed.';
  const changedFiles = new Set(changed.map(({ file }) => file));
  const made = edits.filter(({ files }) => files.some((file) => changedFiles.has(file)));
  const named = (keywords: string[]) => listed([...new Set(keywords)].map(quoted));
  const added = named(made.flatMap(({ add }) => add ?? []));
  const removed = named(made.flatMap(({ remove }) => remove ?? []));
  const where =
    changed.length === 1 ? posix.basename(changed[0].paths[0]) : counted(changed.length, 'caption');
  const unsaved =
    buffers.length === 0 ? '' : ` (${changed.length === 1 ? '' : `${buffers.length} `}not saved yet)`;
  if (added && !removed) return `Added ${added} to ${where}${unsaved}.`;
  return removed && !added ? `Removed ${removed} from ${where}${unsaved}.` : `Changed ${where}${unsaved}.`;
}
