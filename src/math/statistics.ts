type Numbers = ArrayLike<number>;

export function sum(values: Numbers): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** Σ ab, added in order. `dot` is quicker but rounds differently, which would change cached features. */
export function sumOfProducts(a: Numbers, b: Numbers): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** The mean of no values is 0. */
export const mean = (values: Numbers) => sum(values) / (values.length || 1);

/** Σ (x − mean)² over one coordinate of some vectors. */
export function sumOfSquares(vectors: Float32Array[], axis: number): number {
  const centre = mean(vectors.map((vector) => vector[axis]));
  return sum(vectors.map((vector) => (vector[axis] - centre) ** 2));
}

/** A systematic sample: at most `limit` of the values, evenly spaced. */
export function spread<Value>(values: ArrayLike<Value>, limit: number): Value[] {
  if (values.length <= limit) return Array.from(values);
  return Array.from({ length: limit }, (_, i) => values[Math.floor((i * values.length) / limit)]);
}

/** Park and Miller's generator: it gives the same numbers, from 0 to below 1, in every run. */
export function seededRandom(seed = 20_040_822): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export function shuffled(rows: Int32Array): Int32Array {
  const random = seededRandom();
  const order = rows.slice();
  for (let last = order.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}
