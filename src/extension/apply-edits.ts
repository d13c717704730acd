import { posix } from 'node:path';
import type { EditRequest, EditResult } from '../protocol/editing';
import { counted } from '../protocol/wording';
import { inTurn } from './change-history';
import type { Collection } from './collection';
import { agreesToXmp, planBatch } from './first-write';
import { listed, quoted } from './wording';
import { writeBatch } from './write-batch';

type Edits = EditRequest['edits'];

/**
 * Makes changes that the user has picked by hand, and so needs no preview of. `quiet` offers no Undo, for a
 * view that shows the change itself. Resolves to nothing if the user backs out of a question.
 */
export function applyEdits(
  collection: Collection,
  edits: Edits,
  { quiet = false } = {},
): Promise<EditResult | undefined> {
  return inTurn(async () => {
    const plan = await planBatch(collection, { edits });
    if (!plan || !(await agreesToXmp(plan.result))) return undefined;
    const result = await writeBatch(
      collection,
      plan.batch,
      quiet ? undefined : (outcome) => summarise(edits, outcome),
    );
    if (result.changed.length === 1) await collection.engine.markReviewed([result.changed[0].file]);
    return result;
  });
}

function summarise(edits: Edits, { changed, buffers }: EditResult): string {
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
