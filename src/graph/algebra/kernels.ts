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

/** Scales a vector to length 1, in place. A zero vector stays as it is. */
export function normalise(vector: Float32Array): Float32Array {
  const scale = 1 / (Math.sqrt(dot(vector, vector)) || 1);
  for (let i = 0; i < vector.length; i++) vector[i] *= scale;
  return vector;
}
