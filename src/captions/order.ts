import { answersTo, type Entry } from './entries';
import { termOf } from './term';

/** What a trainer's marks say of a keyword's place. */
export interface Hold {
  /** Shared by the keywords that `;;;` joins. */
  group: number;
  /** How many `|||` come before it. */
  zone: number;
  /** Whether `|||` keeps it in front or, with a second one, at the end. */
  isPinned: boolean;
}

/** A keyword's hold, if it has one. */
export type HoldOf = (entry: Entry) => Hold | undefined;

// A fixed locale, so that everyone who shares a collection gets the same order.
let collator: Intl.Collator | undefined;

/** The runs of keywords that move as one. */
export function groupsOf(entries: Entry[], holdOf: HoldOf): Entry[][] {
  const groups: Entry[][] = [];
  let previous: number | undefined;
  for (const entry of entries) {
    const group = holdOf(entry)?.group;
    if (group !== undefined && group === previous) groups.at(-1)?.push(entry);
    else groups.push([entry]);
    previous = group;
  }
  return groups;
}

export function toFront(entries: Entry[], terms: string[], holdOf: HoldOf): Entry[] {
  const groups = groupsOf(entries, holdOf);
  const moved = new Set(
    terms.flatMap((term) => {
      // A repeat stays behind: moving it would push the next keyword out of the front.
      const group = groups.find((members) => members.some((entry) => answersTo(entry, term)));
      return group ? [group] : [];
    }),
  );
  return [...moved, ...groups.filter((group) => !moved.has(group))].flat();
}

export function sortedAfter(entries: Entry[], leading: number, holdOf: HoldOf): Entry[] {
  let position = 0;
  const groups = groupsOf(entries, holdOf).map((members) => {
    const first = members[0] as Entry;
    const isFree = position >= leading && !holdOf(first)?.isPinned;
    position += members.length;
    return { members, isFree, name: termOf(first.text) };
  });
  collator ??= new Intl.Collator('en', { numeric: true });
  const { compare } = collator;
  const sorted = groups.filter(({ isFree }) => isFree).sort((a, b) => compare(a.name, b.name));
  let next = 0;
  return groups.flatMap((group) => (group.isFree ? (sorted[next++] ?? group) : group).members);
}
