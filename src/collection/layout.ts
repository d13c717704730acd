import { type Description, FEATURES, type FeatureKind } from '../features/kinds';
import { MixedMediaGraph } from '../graph/index';

/** How one kind of features becomes a graph. */
export interface Layout {
  features: FeatureKind;
  /** Nearest-neighbour links from each vector. */
  k: number;
}

export const usesRegions = ({ features }: Layout) => features === 'paper';

export const dimensionsOf = (layout: Layout) =>
  FEATURES[layout.features][usesRegions(layout) ? 'regionDimensions' : 'pictureDimensions'];

export function rowsOf(flat: Float32Array, dimensions: number): Float32Array[] {
  const row = (_: unknown, index: number) => flat.subarray(index * dimensions, (index + 1) * dimensions);
  return Array.from({ length: flat.length / dimensions }, row);
}

export function vectorsOf(layout: Layout, { picture, regions }: Description): Float32Array[] {
  return rowsOf((usesRegions(layout) ? regions : picture) ?? new Float32Array(), dimensionsOf(layout));
}

/** Items have two attributes: `terms`, and `looks`, which is the whole picture or the paper's regions. */
export function createGraph(layout: Layout) {
  const shape = { kind: 'vectors', dimensions: dimensionsOf(layout), k: layout.k } as const;
  return new MixedMediaGraph({
    terms: { kind: 'tokens' },
    looks: usesRegions(layout)
      ? { ...shape, metric: 'euclidean' }
      : { ...shape, metric: 'dot', linkWeight: (cosine: number) => Math.exp(2 * (cosine - 1)) },
  });
}
