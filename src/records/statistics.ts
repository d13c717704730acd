/** Statistics of columns, in which NaN marks a missing number. */
import { mean } from '../math/index';

const known = (numbers: Float64Array) => numbers.filter((value) => !Number.isNaN(value));

export const meanOf = (numbers: Float64Array) => mean(known(numbers));

export function quantilesOf(numbers: Float64Array, shares: number[]): number[] {
  const sorted = known(numbers).sort();
  return shares.map((share) => sorted[Math.round(share * (sorted.length - 1))] ?? 0);
}

/** Outlier fences: the range between two outer quantiles, widened on each side by its own width. */
export function fencesOf(numbers: Float64Array): [low: number, high: number] {
  const tail = Math.min(0.25, Math.max(0.01, 2 / known(numbers).length));
  const [low, high] = quantilesOf(numbers, [tail, 1 - tail]);
  return high > low ? [2 * low - high, 2 * high - low] : [-Infinity, Infinity];
}

/** Clamps the numbers to the fences. */
export function winsorised(numbers: Float64Array): Float64Array {
  const [low, high] = fencesOf(numbers);
  return numbers.map((value) => Math.min(high, Math.max(low, value)));
}

export function deviationOf(numbers: Float64Array): number {
  const centre = meanOf(numbers);
  return Math.sqrt(meanOf(numbers.map((value) => (value - centre) ** 2)));
}

export function standardised(numbers: Float64Array): Float64Array {
  const values = winsorised(numbers);
  const [centre, deviation] = [meanOf(values), deviationOf(values) || 1];
  return values.map((value) => (value - centre) / deviation);
}

/** Equal numbers share the middle of their ranks. */
export function ranksOf(numbers: Float64Array): Float64Array {
  const sorted = known(numbers).sort();
  const ranks = new Map<number, number>();
  for (let start = 0, end = 1; start < sorted.length; end++) {
    if (sorted[end] === sorted[start]) continue;
    ranks.set(sorted[start], (start + end) / 2);
    start = end;
  }
  return numbers.map((value) => ranks.get(value) ?? Number.NaN);
}
