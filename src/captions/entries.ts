import { termOf } from './term';

/** A keyword in the course of an edit. */
export interface Entry {
  text: string;
  /** Its index in the old caption. Absent if it is new. */
  from?: number;
  /** Its whole path, if it is hierarchical. */
  path?: string;
}

/** Tells the keywords of one caption apart. */
const keyOf = ({ text, path }: Entry) => termOf(path ?? text);

export const answersTo = ({ text, path }: Entry, term: string) =>
  termOf(text) === term || (path !== undefined && termOf(path) === term);

/** A hierarchical keyword takes a plain name as its new leaf, and a name with `|` as its new path. */
export function renamed(entry: Entry, text: string): Entry {
  if (text === entry.text || text === entry.path) return entry;
  if (entry.path === undefined) return { ...entry, text };
  const parents = text.includes('|') ? '' : entry.path.slice(0, entry.path.lastIndexOf('|') + 1);
  return { ...entry, text, path: parents + text };
}

/** Keeps the first keyword of each key, or only of those `among`. A hierarchical one stands for its flat copy. */
export function withoutRepeats(entries: Entry[], among?: Set<string>): Entry[] {
  const seen = new Set<string>();
  for (const { text, path } of entries) if (path !== undefined && path !== text) seen.add(termOf(text));
  return entries.filter((entry) => {
    const key = keyOf(entry);
    if (seen.has(key)) return among !== undefined && !among.has(key);
    seen.add(key);
    return true;
  });
}

/** Gives keywords new names. One with an empty name goes, and one that meets its like merges with it. */
export function withNames(entries: Entry[], nameOf: (entry: Entry, index: number) => string): Entry[] {
  let changed: Set<string> | undefined;
  const result = entries.map((entry, index) => {
    const next = renamed(entry, nameOf(entry, index).trim());
    if (next !== entry) changed = (changed ?? new Set<string>()).add(keyOf(next)).add(termOf(next.text));
    return next;
  });
  if (!changed) return entries;
  const named = result.filter(({ text }) => text !== '');
  return withoutRepeats(named, changed);
}
