import { ridgeSolver } from '../graph/index';
import type { WeightedFacets } from './neighbours';

/** The kernel of a summed gap D is exp(s − √(D + s²)): Laplace's for s = 0, and more like Gauss's as s grows. */
export interface RecordKernel {
  metric: WeightedFacets;
  smoothness: number;
  ridge: number;
}

/** Where the pair i > j stands in a packed triangle. */
export const pairsBefore = (i: number) => (i * (i - 1)) / 2;

export function addPairGaps(
  { facet, weight }: WeightedFacets[number],
  rows: Int32Array,
  out: Float64Array,
): void {
  for (let i = 1; i < rows.length; i++) facet.addGaps(rows[i], rows, i, weight, out, pairsBefore(i));
}

/**
 * Links from a record to its neighbours, weighted by kernel ridge regression as a picture's are. `gaps` are
 * those of all pairs, with the record last. What the weights lack of 1 is left to the column as a whole.
 */
export function weighLinks({ smoothness, ridge }: RecordKernel, gaps: Float64Array, neighbours: number) {
  // The solver's kernel is exp(cosine − 1).
  const cosines = new Float32Array(gaps.length);
  for (let pair = 0; pair < gaps.length; pair++)
    cosines[pair] = 1 + smoothness - Math.sqrt(gaps[pair] + smoothness * smoothness);
  const rowOf = (i: number) => cosines.subarray(pairsBefore(i), pairsBefore(i + 1));
  const solve = ridgeSolver(
    Array.from({ length: neighbours }, (_, i) => rowOf(i)),
    { sharpness: 1, ridge },
  );
  return { solve, weights: solve(rowOf(neighbours).map((cosine) => Math.exp(cosine - 1))) };
}
