/** Vectors are multiplied three by three: nine sums and their operands fit x64's sixteen registers. */
export const BLOCK = 3;

/** The dot product of each row with each column. Without columns, it is the Gram matrix of the rows. */
export function products(rows: Float32Array[], columns = rows): Float32Array[] {
  const dimensions = rows[0]?.length ?? 0;
  const symmetric = columns === rows;
  const left = interleave(rows, dimensions);
  const right = symmetric ? left : interleave(columns, dimensions);
  const result = rows.map(() => new Float32Array(columns.length));
  const block = new Float64Array(BLOCK * BLOCK);
  for (let first = 0; first < left.length; first++) {
    for (let second = symmetric ? first : 0; second < right.length; second++) {
      multiply(left[first], right[second], block);
      for (let i = first * BLOCK, at = 0; at < block.length && i < rows.length; i++, at += BLOCK) {
        for (let j = second * BLOCK, step = 0; step < BLOCK && j < columns.length; j++, step++) {
          result[i][j] = block[at + step];
          if (symmetric) result[j][i] = block[at + step];
        }
      }
    }
  }
  return result;
}

export function interleave(vectors: Float32Array[], dimensions: number): Float64Array[] {
  const blocks: Float64Array[] = [];
  vectors.forEach((vector, index) => {
    if (index % BLOCK === 0) blocks.push(new Float64Array(BLOCK * dimensions));
    const block = blocks[blocks.length - 1];
    for (let d = 0; d < dimensions; d++) block[d * BLOCK + (index % BLOCK)] = vector[d];
  });
  return blocks;
}

/** The nine products of two blocks, over their first `length` numbers. */
export function multiply(a: Float64Array, b: Float64Array, products: Float64Array, length = a.length): void {
  let [s00, s01, s02, s10, s11, s12, s20, s21, s22] = [0, 0, 0, 0, 0, 0, 0, 0, 0];
  for (let i = 0; i < length; i += BLOCK) {
    const b0 = b[i];
    const b1 = b[i + 1];
    const b2 = b[i + 2];
    const a0 = a[i];
    s00 += a0 * b0;
    s01 += a0 * b1;
    s02 += a0 * b2;
    const a1 = a[i + 1];
    s10 += a1 * b0;
    s11 += a1 * b1;
    s12 += a1 * b2;
    const a2 = a[i + 2];
    s20 += a2 * b0;
    s21 += a2 * b1;
    s22 += a2 * b2;
  }
  products[0] = s00;
  products[1] = s01;
  products[2] = s02;
  products[3] = s10;
  products[4] = s11;
  products[5] = s12;
  products[6] = s20;
  products[7] = s21;
  products[8] = s22;
}

/** The dot product of all of `a` with as many numbers of `b`, from `offset` on. */
export function dot(a: Float32Array, b: Float32Array, offset = 0): number {
  const length = a.length;
  // Separate sums let the processor overlap the additions.
  let s0 = 0;
  let s1 = 0;
  let s2 = 0;
  let s3 = 0;
  let i = 0;
  for (; i + 3 < length; i += 4) {
    const j = offset + i;
    s0 += a[i] * b[j];
    s1 += a[i + 1] * b[j + 1];
    s2 += a[i + 2] * b[j + 2];
    s3 += a[i + 3] * b[j + 3];
  }
  for (; i < length; i++) s0 += a[i] * b[offset + i];
  return s0 + s1 + (s2 + s3);
}

/** The dot product of one vector with each of some others. Four at a time overlaps the waits for memory. */
export function dotEach(query: Float32Array, vectors: Float32Array[]): number[] {
  const dots: number[] = [];
  const last = vectors.length - 1;
  for (let at = 0; at <= last; at += 4) {
    const a = vectors[at];
    const b = vectors[Math.min(at + 1, last)];
    const c = vectors[Math.min(at + 2, last)];
    const d = vectors[Math.min(at + 3, last)];
    let [p, q, r, s] = [0, 0, 0, 0];
    for (let i = 0; i < query.length; i++) {
      const factor = query[i];
      p += factor * a[i];
      q += factor * b[i];
      r += factor * c[i];
      s += factor * d[i];
    }
    dots.push(p, q, r, s);
  }
  dots.length = vectors.length;
  return dots;
}

export function squaredDistance(a: Float32Array, b: Float32Array, offset: number): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) {
    const difference = a[i] - b[offset + i];
    sum += difference * difference;
  }
  return sum;
}

/** Adds `scale` times `b` to as many numbers of `a`. */
export function addScaled(a: Float32Array, b: Float32Array, scale: number): void {
  for (let i = 0; i < b.length; i++) a[i] += scale * b[i];
}

/** Adds each vector times its weight. Four at a time halves the time of loading and storing the sum. */
export function addWeighted(sum: Float32Array, vectors: Float32Array[], weights: number[]): void {
  let at = 0;
  for (; at + 3 < vectors.length; at += 4) {
    const a = vectors[at];
    const b = vectors[at + 1];
    const c = vectors[at + 2];
    const d = vectors[at + 3];
    const p = weights[at];
    const q = weights[at + 1];
    const r = weights[at + 2];
    const s = weights[at + 3];
    for (let i = 0; i < sum.length; i++) sum[i] += p * a[i] + q * b[i] + (r * c[i] + s * d[i]);
  }
  for (; at < vectors.length; at++) addScaled(sum, vectors[at], weights[at]);
}

/** Scales a vector to length 1, in place. A zero vector stays as it is. */
export function normalise(vector: Float32Array): Float32Array {
  const scale = 1 / (Math.sqrt(dot(vector, vector)) || 1);
  for (let i = 0; i < vector.length; i++) vector[i] *= scale;
  return vector;
}

/** A vector that is kept in one byte a number, from `start` on. */
export function scaledBytes(bytes: Int8Array, start: number, length: number, scale = 1): Float32Array {
  const vector = new Float32Array(length);
  for (let i = 0; i < length; i++) vector[i] = scale * bytes[start + i];
  return vector;
}

/** The mean of at least one vector, scaled to length 1. */
export function meanDirection(vectors: Float32Array[]): Float32Array {
  const sum = new Float32Array(vectors[0].length);
  for (const vector of vectors) addScaled(sum, vector, 1);
  return normalise(sum);
}
