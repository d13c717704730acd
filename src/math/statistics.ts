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

/** What `spread` gives of distinct whole numbers once they are sorted. It sets a bit for each, and sorts nothing. */
export function spreadInOrder(numbers: Int32Array, limit: number): number[] {
  if (numbers.length <= limit) return Array.from(numbers.toSorted());
  let most = 0;
  for (let i = 0; i < numbers.length; i++) most |= numbers[i];
  const words = new Int32Array((most >> 5) + 1);
  for (let i = 0; i < numbers.length; i++) words[numbers[i] >> 5] |= 1 << numbers[i];
  const sample: number[] = [];
  for (let at = 0, rank = 0, wanted = 0; sample.length < limit; at++) {
    for (let word = words[at]; word !== 0; word &= word - 1) {
      if (rank++ < wanted) continue;
      sample.push(32 * at + 31 - Math.clz32(word & -word));
      wanted = Math.floor((sample.length * numbers.length) / limit);
    }
  }
  return sample;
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
