import { groupBy } from '../grouping';

/** For a hierarchical keyword, `text` is the leaf, or a whole path if the edit gave it another. */
export interface Revised {
  text: string;
  /** The index in the old list. Absent if it is new. */
  from?: number;
}

/**
 * Finds which old text each wanted one is: the same text, else one with the same key, else an edit of the one that
 * stood in its place. What is left is new, and is dropped if it repeats another.
 */
export function align(old: Revised[], wanted: string[], keyOf: (text: string) => string = String): Revised[] {
  const all: Revised[] = wanted.map((text) => ({ text }));
  const free = new Set(old.keys());
  for (const spell of [String, keyOf]) {
    const places = groupBy(free, (at) => spell(old[at].text));
    for (const each of all) {
      each.from ??= places.get(spell(each.text))?.shift();
      if (each.from !== undefined) free.delete(each.from);
    }
  }
  const seen = new Set(all.flatMap(({ text, from }) => (from === undefined ? [] : keyOf(text))));
  const aligned = all.filter(
    ({ text, from }) => from !== undefined || (!seen.has(keyOf(text)) && seen.add(keyOf(text))),
  );
  let next = 0;
  for (const each of aligned) {
    if (each.from === undefined && free.delete(next)) each.from = next;
    if (each.from !== undefined) next = each.from + 1;
  }
  return aligned;
}

/** Whether those that stay are in their old order. */
export const keepsOrder = (list: Revised[]) => isRising(list.flatMap(({ from }) => from ?? []));

export const isRising = (numbers: number[]) =>
  numbers.every((number, at) => at === 0 || numbers[at - 1] <= number);
