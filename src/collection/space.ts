import { dot } from '../graph/index';
import { dimensionsOf, type Layout, usesRegions } from './layout';

/** Where a collection's vectors lie, so that they are compared by how they differ from its average. */
export interface Space {
  mean: Float32Array;
  scale: Float32Array;
}

export function fitSpace(layout: Layout, vectors: Float32Array[]): Space {
  const dimensions = dimensionsOf(layout);
  const sums = new Float64Array(dimensions);
  const squares = new Float64Array(dimensions);
  for (const vector of vectors) {
    for (let i = 0; i < dimensions; i++) {
      sums[i] += vector[i];
      squares[i] += vector[i] * vector[i];
    }
  }
  // One more vector at the origin keeps a lone picture, or a set of copies, from being centred to nothing.
  const count = vectors.length + 1;
  const mean = Float32Array.from(sums, (sum) => sum / count);
  const deviation = (i: number) => Math.sqrt(Math.max(0, squares[i] / count - mean[i] ** 2));
  return { mean, scale: mean.map((_, i) => (usesRegions(layout) ? 1 / (deviation(i) || 1) : 1)) };
}

/** Regions are standardised for Euclidean distance, and whole pictures centred for the cosine. */
export function project(layout: Layout, { mean, scale }: Space, vector: Float32Array): Float32Array {
  const projected = new Float32Array(vector.length);
  for (let i = 0; i < vector.length; i++) projected[i] = (vector[i] - mean[i]) * scale[i];
  if (usesRegions(layout)) return projected;
  const length = Math.sqrt(dot(projected, projected)) || 1;
  for (let i = 0; i < vector.length; i++) projected[i] /= length;
  return projected;
}
