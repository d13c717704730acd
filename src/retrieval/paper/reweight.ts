import { spaced } from '../patterns/query-points';

/** The collection's variance counts as this many positives, so that a few cannot agree by chance. Not tuned. */
const PRIOR = 4;
/** The collection's variance is estimated from this many items. */
const SAMPLE = 500;

/** How much less the positives vary on each feature than the collection does: see docs/methods/search.md. */
export function featureWeights(positives: Float32Array[], collection: Float32Array[]): Float32Array {
  const sample = spaced(collection, SAMPLE);
  return positives[0].map((_, feature) => {
    const variance = scatter(sample, feature) / sample.length;
    if (!(variance > 0)) return 1;
    return ((PRIOR + positives.length - 1) * variance) / (PRIOR * variance + scatter(positives, feature));
  });
}

/** The sum of a feature's squared deviations from its mean. */
function scatter(vectors: Float32Array[], feature: number): number {
  const mean = vectors.reduce((sum, vector) => sum + vector[feature], 0) / vectors.length;
  return vectors.reduce((sum, vector) => sum + (vector[feature] - mean) ** 2, 0);
}

/** Σ w(a − b)². */
export function weightedDistance(a: Float32Array, b: Float32Array, weights: Float32Array): number {
  // Separate sums let the processor overlap the additions.
  let even = 0;
  let odd = 0;
  let i = 0;
  for (; i + 1 < a.length; i += 2) {
    const first = a[i] - b[i];
    const second = a[i + 1] - b[i + 1];
    even += weights[i] * first * first;
    odd += weights[i + 1] * second * second;
  }
  return even + odd + (i < a.length ? weights[i] * (a[i] - b[i]) ** 2 : 0);
}
