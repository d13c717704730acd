import type { LoggedSession, Searchable } from '../query';
import { apriori, type Pattern, pruneRedundant } from './apriori';
import { clusterCentres, nearestCentres, queryPoint } from './query-points';

/** A path is a pattern once this many sessions took it. */
const MIN_SUPPORT = 2;
/** A path of n steps has 2ⁿ patterns, so later rounds are merged into the last step. */
const MOST_STEPS = 6;

/** One step of a past search. */
export interface LoggedPoint {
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
export function mine(items: Searchable, log: LoggedSession[]): Patterns {
  const paths = log.map((logged, session) => pathOf(items, logged, session));
  const transactions = log.map((): Pattern => []);
  const { clusters, trees }: Patterns = { clusters: [], trees: [] };
  for (let step = 0; step < MOST_STEPS; step++) {
    const steps = paths.flatMap((path) => path[step] ?? []);
    const points = steps.map(({ point }) => point);
    const centres = clusterCentres(points);
    const first = clusters.length;
    clusters.push(...centres.map(() => []));
    for (const [index, label] of nearestCentres(points, centres).entries()) {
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

/** A session's query points. Files that are gone, and rounds that leave no positive, are passed over. */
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
    point: queryPoint(
      files.flatMap((file) => positions.get(file) ?? []).map((position) => vectors[position]),
    ),
    files,
    session,
  }));
}
