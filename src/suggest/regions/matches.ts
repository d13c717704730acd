/** Ties terms to regions, from captions of whole items: a region stands for a term whose items match it best. */
import { languageOfTerm } from '../../captions/language';
import { addScaled, dot, normalise } from '../../math/index';
import { type ItemGraph, termsOf } from '../item-graph';

/**
 * Fits a sample of regions, and returns what turns a region into a unit vector that says how it differs
 * from their average. Numbers of unlike units, such as colour and position, need `standardise`.
 */
export function fitRegions(sample: ArrayLike<number>[], standardise: boolean) {
  const dimensions = sample[0]?.length ?? 0;
  const mean = new Float64Array(dimensions);
  const variance = new Float64Array(dimensions);
  for (const row of sample) for (let i = 0; i < dimensions; i++) mean[i] += row[i] / sample.length;
  for (const row of standardise ? sample : []) {
    for (let i = 0; i < dimensions; i++) variance[i] += (row[i] - mean[i]) ** 2 / sample.length;
  }
  const scale = variance.map((value) => 1 / (Math.sqrt(value) || 1));

  return (row: ArrayLike<number>): Float32Array => {
    const vector = new Float32Array(dimensions);
    for (let i = 0; i < dimensions; i++) vector[i] = (row[i] - mean[i]) * scale[i];
    return normalise(vector);
  };
}

/** How many of the closest matches put their items' terms forward. */
const VOTERS = 20;

/**
 * The terms that go with a region, from its match in each of some items. A term's votes count for as
 * much as the region stands for it, which leaves out what is elsewhere in the same items.
 */
export function likelyTerms(graph: ItemGraph, matchesBySense: RegionMatch[][], language: string): string[] {
  const scores = new Map<string, number>();
  for (const matches of matchesBySense) {
    for (const [term, score] of scoreTerms(graph, matches, language))
      scores.set(term, (scores.get(term) ?? 0) + score);
  }
  return [...scores]
    .filter(([, score]) => score > 0)
    .sort(([a, first], [b, second]) => second - first || (a < b ? -1 : 1))
    .map(([term]) => term);
}

function scoreTerms(graph: ItemGraph, matches: RegionMatch[], language: string): [string, number][] {
  const captioned = [...matches].sort(bestFirst).flatMap((match) => {
    const item = graph.objectNode(match.file);
    const terms = new Set(
      item === undefined ? [] : termsOf(graph, item).filter((term) => languageOfTerm(term) === language),
    );
    return terms.size > 0 ? { ...match, terms } : [];
  });
  const votes = new Map<string, number>();
  for (const [rank, { terms }] of captioned.slice(0, VOTERS).entries()) {
    for (const term of terms) votes.set(term, (votes.get(term) ?? 0) + VOTERS - rank);
  }
  const side = (term: string, has: boolean) => captioned.filter(({ terms }) => terms.has(term) === has);
  return [...votes].map(([term, vote]) => [term, vote * contrast(side(term, true), side(term, false))]);
}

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

/** A term can look many ways, so only the closest share of each side's matches is counted. */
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
const contrast = (inHolders: RegionMatch[], inOthers: RegionMatch[]): number =>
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
