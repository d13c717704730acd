/**
 * Ties terms to regions from captions of whole items. A region stands for a term when the items with
 * the term have closer matches for it than the items without.
 */
import { addScaled, dot } from '../../math/index';

/** A picture's regions or a sound's or clip's moments, as unit vectors. A moment with nothing to tell is zeros. */
export interface RegionVectors {
  file: string;
  vectors: Float32Array[];
}

export interface RegionMatch {
  file: string;
  index: number;
  score: number;
}

/** Captioned items, by whether they have one term. */
interface Sides {
  holders: RegionVectors[];
  others: RegionVectors[];
}

/** A term has many looks, so only this share of each side, the closest, speaks for it. */
const CLOSEST_SHARE = 1 / 3;
/** How many of an item's regions are compared with all the other items, in search of typical ones. */
const SHORTLIST = 2;

export const bestFirst = (a: RegionMatch, b: RegionMatch) => b.score - a.score || (a.file < b.file ? -1 : 1);

/** How like `query` each of an item's regions is. */
export const scored = ({ file, vectors }: RegionVectors, query: Float32Array): RegionMatch[] =>
  vectors.map((vector, index) => ({ file, index, score: dot(query, vector) }));

const best = (matches: RegionMatch[]) => matches.reduce((a, b) => (b.score > a.score ? b : a));

/** Each item's region that is most like `query`. */
export const matchesFor = (query: Float32Array, items: RegionVectors[]): RegionMatch[] =>
  items.map((item) => best(scored(item, query)));

function closeness(matches: RegionMatch[]): number {
  const closest = [...matches].sort(bestFirst).slice(0, Math.ceil(matches.length * CLOSEST_SHARE));
  return closest.reduce((sum, { score }) => sum + score, 0) / closest.length;
}

/** Above 0 when a region's matches in a term's items are the closer ones. 0 when a side is empty. */
export const contrast = (inHolders: RegionMatch[], inOthers: RegionMatch[]): number =>
  closeness(inHolders) - closeness(inOthers) || 0;

/** How much each of an item's regions, or each of `candidates`, stands for the sides' term. */
export function contrasts(
  { file, vectors }: RegionVectors,
  { holders, others }: Sides,
  candidates = [...vectors.keys()],
): RegionMatch[] {
  const [rest, rivals] = [holders, others].map((side) => side.filter((other) => other.file !== file));
  const score = (vector: Float32Array) => contrast(matchesFor(vector, rest), matchesFor(vector, rivals));
  return candidates.map((index) => ({ file, index, score: score(vectors[index]) }));
}

/** Adds up each region's scores, such as those in several senses, and keeps the best region of each item. */
export function bestOfEach(matches: RegionMatch[]): RegionMatch[] {
  const byFile = new Map<string, Map<number, RegionMatch>>();
  for (const { file, index, score } of matches) {
    const sums = byFile.get(file) ?? new Map<number, RegionMatch>();
    byFile.set(file, sums.set(index, { file, index, score: score + (sums.get(index)?.score ?? 0) }));
  }
  return [...byFile.values()].map((sums) => best([...sums.values()])).sort(bestFirst);
}

/** The likeliest places of the term in some of its items. */
export function typicalOf(items: RegionVectors[], sides: Sides): RegionMatch[] {
  const dimensions = sides.holders[0]?.vectors[0].length ?? 0;
  const direction = new Float32Array(dimensions);
  const addMean = (items: RegionVectors[], sign: number) => {
    const vectors = items.flatMap((item) => item.vectors);
    for (const vector of vectors) addScaled(direction, vector, sign / vectors.length);
  };
  addMean(sides.holders, 1);
  addMean(sides.others, -1);

  return items.flatMap((item) => {
    const shortlist = scored(item, direction).sort(bestFirst).slice(0, SHORTLIST);
    const candidates = shortlist.map(({ index }) => index);
    return contrasts(item, sides, candidates);
  });
}
