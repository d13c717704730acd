import { type Description, FEATURE_VERSIONS, type FeatureKind } from '../features/kinds';
import { MixedMediaGraph } from '../graph/index';

/** How one kind of features becomes a graph. */
export interface Layout {
  features: FeatureKind;
  /** The prepared model, and what tells its weights from any others. */
  model?: { path: string; id: string };
  /** Nearest-neighbour links from each vector. */
  k: number;
}

const REGION_DIMENSIONS = 30;
/** On Corel5k's training pictures and the demo's, 384 did no better, and 128 about half a point worse. */
const PICTURE_DIMENSIONS = 192;

/** Names guide suggestions, but a walk among terms and pictures should not stray through them. */
const NAME_WEIGHT = 0.001;

export const usesRegions = ({ features }: Layout) => features === 'paper';

export const dimensionsOf = (layout: Layout) =>
  usesRegions(layout) ? REGION_DIMENSIONS : PICTURE_DIMENSIONS;

/** Everything in the cache is filed under this, so vectors of different kinds never meet. */
export const cacheKeyOf = ({ features, model }: Layout) =>
  `${features} ${FEATURE_VERSIONS[features]} ${model?.id ?? ''}`;

export function rowsOf(flat: Float32Array, dimensions: number): Float32Array[] {
  const row = (_: unknown, index: number) => flat.subarray(index * dimensions, (index + 1) * dimensions);
  return Array.from({ length: flat.length / dimensions }, row);
}

export function vectorsOf(layout: Layout, { picture, regions }: Description): Float32Array[] {
  if (usesRegions(layout)) return rowsOf(new Float32Array(regions ?? []), REGION_DIMENSIONS);
  return picture ? [picture] : [];
}

/** An item has `terms`, `looks` (the whole picture, or the paper's regions), a `folder` and `words` in its name. */
export function createGraph(layout: Layout) {
  const shape = { kind: 'vectors', dimensions: dimensionsOf(layout), k: layout.k } as const;
  return new MixedMediaGraph({
    terms: { kind: 'tokens' },
    folder: { kind: 'tokens', weight: NAME_WEIGHT },
    words: { kind: 'tokens', weight: NAME_WEIGHT },
    looks: usesRegions(layout)
      ? { ...shape, metric: 'euclidean' }
      : { ...shape, metric: 'dot', linkWeight: (cosine: number) => Math.exp(5 * (cosine - 1)) },
  });
}
