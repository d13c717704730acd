import { meanDirection, spread, sumOfSquares } from '../../math/index';
import { clusterCentres, followPatterns, type Patterns, positivesOf } from '../patterns';
import { type Results, type Searchable, type SearchQuery, shortlistOf } from '../query';

/** The collection's variance counts as this many positives, so that a few cannot agree by chance. Not tuned. */
const PRIOR = 4;
/** The collection's variance is estimated from this many items. */
const SAMPLE = 500;

/** How much less the positives vary on each feature than the collection does: see docs/methods/search.md. */
function featureWeights(positives: Float32Array[], collection: Float32Array[]): Float32Array {
  const sample = spread(collection, SAMPLE);
  return positives[0].map((_, feature) => {
    const variance = sumOfSquares(sample, feature) / sample.length;
    if (!(variance > 0)) return 1;
    return (
      ((PRIOR + positives.length - 1) * variance) / (PRIOR * variance + sumOfSquares(positives, feature))
    );
  });
}

/** Σ w(a − b)². */
function weightedDistance(a: Float32Array, b: Float32Array, weights: Float32Array): number {
  // Separate sums let the processor overlap the additions.
  let even = 0;
  let odd = 0;
  let i = 0;
  for (; i + 1 < a.length; i += 2) {
    const first = a[i] - b[i];
    const second = a[i + 1] - b[i + 1];
    even += weights[i] * first * first;
    odd += weights[i + 1] * second * second;
  }
  return even + odd + (i < a.length ? weights[i] * (a[i] - b[i]) ** 2 : 0);
}

/** Only this many items are compared with every query point, so that a round is one pass. */
const SHORTLIST = 1000;

/** The paper's three uses of feedback, which are all on by default. With all off, feedback is ignored. */
interface FeedbackSteps {
  move?: boolean;
  reweight?: boolean;
  /** Query expansion: to the clusters of the positives, and to the query points that the patterns lead to. */
  expand?: boolean;
}

/** A round of Sarika and Reddy's search. Items from the log score above 1, and neighbours up to 1. */
export function paperSearch(
  items: Searchable,
  query: SearchQuery,
  patterns: Patterns | undefined,
  { move = true, reweight = true, expand = true }: FeedbackSteps = {},
): Results {
  const { vectors, positions } = items;
  const positives = positivesOf(query.rounds);
  const point = meanDirection(move ? positives : positivesOf(query.rounds.slice(0, 1)));
  const weights = reweight ? featureWeights(positives, vectors) : point.map(() => 1);
  const expansion = expand ? clusterCentres(positives) : [point];

  const rank = (candidates: number[], base: number): Results =>
    candidates
      .map((position) => {
        const distanceTo = (target: Float32Array) => weightedDistance(target, vectors[position], weights);
        const distance = (distanceTo(point) + Math.min(...expansion.map(distanceTo))) / 2;
        return { position, score: base + 1 / (1 + distance) };
      })
      .sort((a, b) => b.score - a.score || a.position - b.position);

  const files = (expand && patterns ? followPatterns(patterns, query) : []).flatMap((past) => past.files);
  const logged = new Set(files.flatMap((file) => positions.get(file) ?? []).filter((at) => query.admits(at)));
  const results = rank([...logged], 1);
  if (results.length >= query.top) return results.slice(0, query.top);

  const centre = meanDirection([point, meanDirection(expansion)]);
  const closeness = (position: number) => -weightedDistance(centre, vectors[position], weights);
  const count = Math.min(Math.max(SHORTLIST, query.top), vectors.length);
  const neighbours = [...shortlistOf(vectors.keys(), closeness, count, query)].filter(
    (position) => !logged.has(position),
  );
  return results.concat(rank(neighbours, 0)).slice(0, query.top);
}
