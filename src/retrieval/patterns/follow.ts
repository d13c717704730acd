import { dot, TopK } from '../../graph/index';
import type { Round, SearchExample, SearchQuery } from '../query';
import type { LoggedPoint, Patterns } from './mine';
import { nearestCentres, queryPoint } from './query-points';

/** The paper gives neither value, and these are not tuned. */
interface FollowOptions {
  /** The paper's s: how many query points to take. */
  points?: number;
  /** The paper's thrd: under this precision, the seed that draws most negatives is dropped. */
  threshold?: number;
}

/** The past query points that the patterns lead to, nearest first (Sarika and Reddy, figure 3, lines 4 to 25). */
export function followPatterns(
  { clusters, trees }: Patterns,
  { rounds }: SearchQuery,
  { points = 20, threshold = 0.3 }: FollowOptions = {},
): LoggedPoint[] {
  const positives = positivesOf(rounds);
  const point = queryPoint(positives);
  // There are no trees, or they were mined from another kind of vector.
  if (trees[0]?.seed.length !== point.length) return [];

  const seeds = trees.map(({ seed }) => seed);
  const matching = new Set(nearestCentres(positives, seeds));
  const { right, wrong } = rounds[rounds.length - 1];
  if (right.length < threshold * (right.length + wrong.length)) matching.delete(mostDrawing(seeds, wrong));

  const leaves = new Set([...matching].flatMap((tree) => trees[tree].leaves));
  const candidates = [...leaves].flatMap((leaf) => clusters[leaf]);
  const nearest = new TopK(Math.min(points, candidates.length));
  for (const [index, candidate] of candidates.entries()) nearest.offer(index, dot(point, candidate.point));
  return Array.from(nearest.take().ids, (index) => candidates[index]);
}

export function positivesOf(rounds: Round<SearchExample>[]): Float32Array[] {
  return rounds.flatMap(({ right }) => right.map(({ vector }) => vector));
}

/** The seed that is nearest to the most negatives. */
function mostDrawing(seeds: Float32Array[], negatives: SearchExample[]): number {
  const counts = seeds.map(() => 0);
  const vectors = negatives.map(({ vector }) => vector);
  for (const seed of nearestCentres(vectors, seeds)) counts[seed]++;
  return counts.indexOf(Math.max(...counts));
}
