/** One number for each frame. */
export type Series = Float64Array;

export function dot(a: Series, b: Series): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** The mean of a·b, under weights that sum to 1. */
export function meanProduct(a: Series, b: Series, weights: Series): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i] * weights[i];
  return sum;
}

/** At each frame, the mean of the `span` frames from it on less that of those before. The ends are held. */
export function change(series: Series, span: number): Series {
  const last = series.length - 1;
  const changes = new Float64Array(series.length);
  let difference = 0;
  for (let i = 0; i < span; i++) difference += series[Math.min(i, last)] - series[0];
  for (let i = 0; i <= last; i++) {
    changes[i] = difference / span;
    difference += series[Math.min(i + span, last)] - 2 * series[i] + series[Math.max(i - span, 0)];
  }
  return changes;
}

export const pairsOf = <Value>(values: Value[]): [Value, Value][] =>
  values.flatMap((first, i) => values.slice(i + 1).map((second): [Value, Value] => [first, second]));
