import { spread } from '../../suggest/item-graph';

/** The paper's number of visual terms. */
const MOST_TERMS = 750;
const REGIONS_PER_TERM = 8;

/** A row of `centres` is a visual term. `weights` has each axis's inverse variance, as their units differ. */
export interface Codebook {
  centres: Float32Array[];
  weights: Float32Array;
}

/** MacQueen's k-means: in one pass, each region draws the nearest centre towards itself. */
export function fitCodebook(all: Float32Array[]): Codebook {
  const width = all[0]?.length ?? 0;
  const regions = all.filter((region) => region.length === width);
  const count = Math.min(MOST_TERMS, Math.ceil(regions.length / REGIONS_PER_TERM));
  const weights = Float32Array.from({ length: width }, (_, axis) => {
    const mean = regions.reduce((total, region) => total + region[axis], 0) / regions.length;
    const scatter = regions.reduce((total, region) => total + (region[axis] - mean) ** 2, 0);
    return scatter > 1e-12 ? regions.length / scatter : 0;
  });
  const codebook = { centres: spread(regions, count).map((region) => region.slice()), weights };
  const sizes = new Uint32Array(count).fill(1);
  for (const region of regions) {
    const term = nearest(codebook, region);
    const centre = codebook.centres[term];
    sizes[term]++;
    for (let axis = 0; axis < width; axis++) centre[axis] += (region[axis] - centre[axis]) / sizes[term];
  }
  return codebook;
}

/** The visual term of each region that is described as the codebook's were. */
export function quantise(codebook: Codebook, regions: Float32Array[]): number[] {
  if (codebook.centres.length === 0) return [];
  return regions
    .filter((region) => region.length === codebook.weights.length)
    .map((region) => nearest(codebook, region));
}

function nearest({ centres, weights }: Codebook, region: Float32Array): number {
  let best = 0;
  let least = Number.POSITIVE_INFINITY;
  for (let term = 0; term < centres.length; term++) {
    const centre = centres[term];
    let distance = 0;
    for (let axis = 0; axis < centre.length && distance < least; axis++) {
      const difference = region[axis] - centre[axis];
      distance += weights[axis] * difference * difference;
    }
    if (distance < least) {
      least = distance;
      best = term;
    }
  }
  return best;
}
