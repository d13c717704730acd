import { dot, farthestFirst, kMeans, meanDirection, SPHERICAL, spread, TopK } from '../math/index';
import { apriori, type Pattern, pruneRedundant } from './apriori';
import type { LoggedSession, Round, Searchable, SearchExample, SearchQuery } from './query';

const K_MEANS_ROUNDS = 7;
/** Centres are fitted to at most this many vectors, which bounds the work on a long log. */
const MOST_FITTED = 2000;

/** The centres of up to √n clusters of n unit vectors, by spherical k-means. */
export function clusterCentres(vectors: Float32Array[]): Float32Array[] {
  const sample = spread(vectors, MOST_FITTED);
  const labels = farthestFirst(sample, Math.round(Math.sqrt(vectors.length)));
  return kMeans(sample, labels, K_MEANS_ROUNDS, SPHERICAL).map((members) =>
    meanDirection(members.map((index) => sample[index])),
  );
}

/** The paper gives neither value, and these are not tuned. */
interface FollowOptions {
  /** The paper's s: how many query points to take. */
  points?: number;
  /** The paper's thrd: below this precision, the seed that is nearest to the most negatives is dropped. */
  threshold?: number;
}

/** The past query points that the patterns lead to, nearest first (Sarika and Reddy, figure 3, lines 4 to 25). */
export function followPatterns(
  { clusters, trees }: Patterns,
  { rounds }: SearchQuery,
  { points = 20, threshold = 0.3 }: FollowOptions = {},
): LoggedPoint[] {
  const positives = positivesOf(rounds);
  const point = meanDirection(positives);
  // There are no trees, or they were mined from another kind of vector.
  if (trees[0]?.seed.length !== point.length) return [];

  const seeds = trees.map(({ seed }) => seed);
  const matching = new Set(SPHERICAL.assign(positives, seeds));
  const { right, wrong } = rounds[rounds.length - 1];
  if (right.length < threshold * (right.length + wrong.length)) matching.delete(nearestToMost(seeds, wrong));

  const leaves = new Set([...matching].flatMap((tree) => trees[tree].leaves));
  const candidates = [...leaves].flatMap((leaf) => clusters[leaf]);
  const nearest = new TopK(Math.min(points, candidates.length));
  for (const [index, candidate] of candidates.entries()) nearest.offer(index, dot(point, candidate.point));
  return Array.from(nearest.take().ids, (index) => candidates[index]);
}

export function positivesOf(rounds: Round<SearchExample>[]): Float32Array[] {
  return rounds.flatMap(({ right }) => right.map(({ vector }) => vector));
}

function nearestToMost(seeds: Float32Array[], negatives: SearchExample[]): number {
  const counts = seeds.map(() => 0);
  const vectors = negatives.map(({ vector }) => vector);
  for (const seed of SPHERICAL.assign(vectors, seeds)) counts[seed]++;
  return counts.indexOf(Math.max(...counts));
}

/** A path is a pattern once this many sessions took it. */
const MIN_SUPPORT = 2;
/** A path of n steps has 2ⁿ patterns, so later rounds are merged into the last step. */
const MOST_STEPS = 6;

/** One step of a past search. */
interface LoggedPoint {
  /** The mean of its positive items, of unit length. */
  point: Float32Array;
  files: string[];
  /** The session's index in the log that was mined. */
  session: number;
}

/** Plain data, which can pass between processes. */
export interface Patterns {
  /** The query points of each cluster. Those of earlier steps come first. */
  clusters: LoggedPoint[][];
  /** One for each cluster of first steps: its centre, and the clusters in which its patterns end. */
  trees: { seed: Float32Array; leaves: number[] }[];
}

/** Finds the navigation patterns of past searches (Sarika and Reddy, figure 2). */
export function minePatterns(items: Searchable, log: LoggedSession[]): Patterns {
  const paths = log.map((logged, session) => pathOf(items, logged, session));
  const transactions = log.map((): Pattern => []);
  const { clusters, trees }: Patterns = { clusters: [], trees: [] };
  for (let step = 0; step < MOST_STEPS; step++) {
    const steps = paths.flatMap((path) => path[step] ?? []);
    const points = steps.map(({ point }) => point);
    const centres = clusterCentres(points);
    const first = clusters.length;
    clusters.push(...centres.map(() => []));
    for (const [index, label] of SPHERICAL.assign(points, centres).entries()) {
      clusters[first + label].push(steps[index]);
      transactions[steps[index].session].push(first + label);
    }
    if (step === 0) trees.push(...centres.map((seed) => ({ seed, leaves: [] })));
  }
  for (const [root, ...branch] of pruneRedundant(apriori(transactions, MIN_SUPPORT))) {
    if (root < trees.length) trees[root].leaves.push(...branch.slice(-1));
  }
  return { clusters, trees };
}

/** A session's query points. Files that are gone and rounds without a positive are skipped. */
function pathOf(
  { positions, vectors }: Searchable,
  { start, rounds }: LoggedSession,
  session: number,
): LoggedPoint[] {
  const steps = [start, ...rounds.map(({ right }) => right)]
    .map((files) => files.filter((file) => positions.get(file) !== undefined))
    .filter((files) => files.length > 0);
  if (steps.length > MOST_STEPS) steps.push(steps.splice(MOST_STEPS - 1).flat());
  return steps.map((files) => ({
    point: meanDirection(
      files.flatMap((file) => positions.get(file) ?? []).map((position) => vectors[position]),
    ),
    files,
    session,
  }));
}
