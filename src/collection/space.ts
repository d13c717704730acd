import type { Features } from '../features/kinds';
import { addScaled, leadingAxes, normalise, products } from '../math/index';
import { dimensionsOf, type FeatureConfig, isRegional, type Sense, vectorsOf } from './feature-config';

/** Where a collection's vectors of one sense lie, so that they are compared by how they differ from its average. */
export interface Space {
  mean: Float32Array;
  /** Whole items are compared along these. With none, a vector's first numbers stand in. */
  axes: Float32Array[];
  /** What each coordinate is divided by. */
  spreads: Float32Array;
}

/** Enough vectors to find the axes. */
const SAMPLE = 1500;

/**
 * Coordinates are divided by this power of their variance: halfway to whitening. The floor keeps the faint
 * axes from turning into noise. Both were chosen on Corel5k's training pictures and the demo's.
 */
const WHITENING = 0.25;
const VARIANCE_FLOOR = 0.1;

export function fitSpace(config: FeatureConfig, sense: Sense, vectors: Float32Array[]): Space {
  const mean = new Float32Array(vectors[0]?.length ?? 0);
  // A thousandth is left, so that a lone picture, or a set of copies, is not centred to nothing.
  for (const vector of vectors) addScaled(mean, vector, 0.999 / vectors.length);
  const spreads = new Float32Array(dimensionsOf(config, sense)).fill(1);
  if (vectors.length === 0) return { mean, axes: [], spreads };
  if (isRegional(config, sense)) {
    const variance = (i: number) =>
      vectors.reduce((sum, vector) => sum + (vector[i] - mean[i]) ** 2, 0) / vectors.length;
    return { mean, axes: [], spreads: spreads.map((_, i) => Math.sqrt(variance(i)) || 1) };
  }

  const step = Math.ceil(vectors.length / SAMPLE);
  const sample = vectors.filter((_, index) => index % step === 0).map((vector) => centred(vector, mean));
  const leading = leadingAxes(sample, spreads.length);
  const average = leading.reduce((sum, { variance }) => sum + variance, 0) / leading.length;
  leading.forEach(({ variance }, i) => {
    spreads[i] = (variance / average + VARIANCE_FLOOR) ** WHITENING;
  });
  return { mean, axes: leading.map(({ axis }) => axis), spreads };
}

/** Regions are standardised for Euclidean distance, and whole items reduced for the cosine. */
export function project(
  config: FeatureConfig,
  sense: Sense,
  { mean, axes, spreads }: Space,
  vectors: Float32Array[],
): Float32Array[] {
  const offsets = vectors.map((vector) => centred(vector, mean));
  return (axes.length > 0 ? products(offsets, axes) : offsets).map((coordinates) => {
    const projected = spreads.map((spread, i) => (coordinates[i] ?? 0) / spread);
    return isRegional(config, sense) ? projected : normalise(projected);
  });
}

/** The vectors of one sense that each description has, projected together. */
export function projectEach(
  config: FeatureConfig,
  sense: Sense,
  space: Space,
  descriptions: Features[],
): Float32Array[][] {
  const raw = descriptions.map((description) => vectorsOf(config, sense, description));
  const projected = project(config, sense, space, raw.flat());
  return raw.map((vectors) => projected.splice(0, vectors.length));
}

function centred(vector: Float32Array, mean: Float32Array): Float32Array {
  const offset = vector.slice();
  if (mean.length > 0) addScaled(offset, mean, -1);
  return offset;
}
