/** What the history calls the user's actions. */
import { posix } from 'node:path';
import type { EditRequest, KeywordEdit } from '../../protocol/editing';
import { counted } from '../../protocol/wording';

const KEYWORDS_NAMED = 3;

/** One item by its name, and several by their number. */
export const named = (files: string[], noun = 'item') =>
  files.length === 1 ? posix.basename(files[0]) : counted(files.length, noun);

function quoted(keywords: string[]): string {
  const distinct = [...new Set(keywords)];
  if (distinct.length > KEYWORDS_NAMED) return counted(distinct.length, 'keyword');
  return distinct.map((keyword) => `“${keyword}”`).join(', ');
}

export const dismissalTitle = (files: string[], terms: string[], dismissed = true) =>
  `${dismissed ? 'Dismiss' : 'Bring back'} ${quoted(terms)} for ${named(files)}`;

export const reviewTitle = (files: string[]) => `Mark ${named(files)} as reviewed`;

const ADDRESSING = ['files', 'language'];

export function editTitle({ title, edits, dismiss }: EditRequest, changed: string[]): string {
  if (title) return title;
  if (changed.length === 0) {
    if (dismiss?.files.length) return dismissalTitle(dismiss.files, [dismiss.term]);
    return reviewTitle([...new Set(edits.flatMap(({ files }) => files))]);
  }
  const steps = new Set<string>();
  for (const edit of edits) {
    for (const [step, value] of Object.entries(edit))
      if (!ADDRESSING.includes(step) && (Array.isArray(value) ? value.length : value)) steps.add(step);
  }
  const only = (step: keyof KeywordEdit) => steps.size === 1 && steps.has(step);
  const captions = named(changed, 'caption');
  if (only('add')) return `Add ${quoted(edits.flatMap(({ add = [] }) => add))} to ${captions}`;
  if (only('remove')) return `Remove ${quoted(edits.flatMap(({ remove = [] }) => remove))} from ${captions}`;
  if (only('rename')) {
    const renames = edits.flatMap(({ rename = [] }) => rename);
    const [from, to] = [renames.map((each) => each.from), renames.map((each) => each.to)];
    return `Rename ${quoted(from)} to ${quoted(to)} in ${captions}`;
  }
  return changed.length === 1 ? `Edit the caption of ${captions}` : `Edit ${captions}`;
}
