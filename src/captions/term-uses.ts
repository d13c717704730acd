/** An item's terms as numbers, so that a caption is split into words once, and not at every opening. */
import { captionsByLanguage, type Entry, spellingsOf } from './entry';
import { qualified, withoutLanguage } from './language';
import { leafOf } from './term';

/** One way in which captions have a term. */
export interface TermUse {
  term: string;
  spelling: string;
  /** Whether the spelling is the path of a hierarchical keyword. */
  isPath: boolean;
  /** Whether it is only a word of the caption's sentences, and none of its keywords. */
  inProse: boolean;
}

/** Places in `termUses`. */
export type TermUseIds = Uint16Array | Uint32Array;

const uses: TermUse[] = [];
const idsByTerm = new Map<string, number[]>();

/** Every use that this thread has met, once. */
export const termUses: readonly TermUse[] = uses;

function idOf(use: TermUse): number {
  const ids = idsByTerm.get(use.term) ?? [];
  for (const id of ids) {
    const { spelling, isPath, inProse } = uses[id];
    if (spelling === use.spelling && isPath === use.isPath && inProse === use.inProse) return id;
  }
  idsByTerm.set(use.term, ids.concat(uses.length));
  return uses.push(use) - 1;
}

/** The property is hidden, so a changed copy of an entry does not inherit it. */
const KNOWN = Symbol('term uses');

export function setTermUseIds(entry: Entry, ids: TermUseIds): TermUseIds {
  Object.defineProperty(entry, KNOWN, { value: ids });
  return ids;
}

/** An item's terms, in order. Keywords that we wrote count only once a person has reviewed them. */
export function termUseIdsOf(entry: Entry & { [KNOWN]?: TermUseIds }): TermUseIds {
  const known = entry[KNOWN];
  if (known) return known;
  const ours = entry.unreviewed && new Set(entry.unreviewed);
  const keywords = entry.sentences.length > 0 ? keywordTermsOf(entry) : undefined;
  const ids: number[] = [];
  for (const [term, spelling] of spellingsOf(entry)) {
    if (ours?.has(withoutLanguage(term)) || ours?.has(leafOf(term))) continue;
    const isPath = spelling.includes('|') && entry.paths?.includes(spelling) === true;
    ids.push(idOf({ term, spelling, isPath, inProse: keywords?.has(term) === false }));
  }
  return setTermUseIds(entry, new Uint32Array(ids));
}

export const termUsesOf = (entry: Entry): TermUse[] => Array.from(termUseIdsOf(entry), (id) => uses[id]);

function keywordTermsOf(entry: Entry): Set<string> {
  const terms = new Set<string>();
  for (const [language, { keywords, paths }] of captionsByLanguage(entry))
    for (const term of spellingsOf({ keywords, paths, sentences: [] }).keys())
      terms.add(qualified(term, language));
  return terms;
}

/** The terms of many items, for the cache or another process. Its ids are places in its own lists. */
export interface PackedTermUses {
  terms: string[];
  /** Null where it is the term itself. */
  spellings: (string | null)[];
  /** The sum of `PATH` and `PROSE`, where they hold. */
  traits: Uint8Array;
  ids: TermUseIds;
  /** Where each item's ids end. */
  ends: Uint32Array;
}

const [PATH, PROSE] = [1, 2];

const idArray = (length: number, kinds: number) =>
  kinds <= 2 ** 16 ? new Uint16Array(length) : new Uint32Array(length);

export function packTermUses(items: TermUseIds[]): PackedTermUses {
  const ends = new Uint32Array(items.length);
  for (let item = 0; item < items.length; item++) ends[item] = (ends[item - 1] ?? 0) + items[item].length;
  const ids = idArray(ends.at(-1) ?? 0, uses.length);
  const places = new Map<number, number>();
  let at = 0;
  for (const own of items) {
    for (let i = 0; i < own.length; i++) {
      const place = places.get(own[i]);
      ids[at++] = place ?? places.size;
      if (place === undefined) places.set(own[i], places.size);
    }
  }
  const used = Array.from(places.keys(), (id) => uses[id]);
  return {
    terms: used.map(({ term }) => term),
    spellings: used.map(({ term, spelling }) => (spelling === term ? null : spelling)),
    traits: Uint8Array.from(used, ({ isPath, inProse }) => (isPath ? PATH : 0) + (inProse ? PROSE : 0)),
    ids,
    ends,
  };
}

/** Gives each item's ids. The first pack that a thread reads has the thread's own ids, and is not copied. */
export function unpackTermUses({ terms, spellings, traits, ids, ends }: PackedTermUses) {
  const own = terms.map((term, place) =>
    idOf({
      term,
      spelling: spellings[place] ?? term,
      isPath: (traits[place] & PATH) > 0,
      inProse: (traits[place] & PROSE) > 0,
    }),
  );
  const all = own.every((id, place) => id === place) ? ids : idArray(ids.length, uses.length);
  if (all !== ids) for (let at = 0; at < ids.length; at++) all[at] = own[ids[at]];
  return (item: number): TermUseIds => all.subarray(item > 0 ? ends[item - 1] : 0, ends[item]);
}
