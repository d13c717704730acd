import { normalise } from '../../math/index';

/**
 * Fits a sample of regions, and returns what turns a region into a unit vector that says how it differs
 * from their average. Numbers of unlike units, such as colour and position, need `standardise`.
 */
export function fitRegions(sample: ArrayLike<number>[], standardise: boolean) {
  const dimensions = sample[0]?.length ?? 0;
  const mean = new Float64Array(dimensions);
  const variance = new Float64Array(dimensions);
  for (const row of sample) for (let i = 0; i < dimensions; i++) mean[i] += row[i] / sample.length;
  for (const row of standardise ? sample : []) {
    for (let i = 0; i < dimensions; i++) variance[i] += (row[i] - mean[i]) ** 2 / sample.length;
  }
  const scale = variance.map((value) => 1 / (Math.sqrt(value) || 1));

  return (row: ArrayLike<number>): Float32Array => {
    const vector = new Float32Array(dimensions);
    for (let i = 0; i < dimensions; i++) vector[i] = (row[i] - mean[i]) * scale[i];
    return normalise(vector);
  };
}
