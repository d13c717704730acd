import { existsSync } from 'node:fs';
import { downloadedWeights, hubCacheWeights } from '../src/store/weights-places';

/** The path of the published weights, for a benchmark that builds or loads the model itself. */
export function findWeights(): string {
  const weights = [downloadedWeights(), ...hubCacheWeights()].find((path) => existsSync(path));
  if (!weights) throw new Error("The model's weights are missing: index any folder once to download them.");
  return weights;
}
