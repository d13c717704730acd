import { copiesOf } from '../src/models/cache';
import { dinov2Small } from '../src/models/dinov2/index';

/** The path of the published weights, for a benchmark that builds or loads the model itself. */
export function findWeights(): string {
  const [weights] = copiesOf(dinov2Small, dinov2Small.files[0]);
  if (!weights) throw new Error("The model's weights are missing: index any folder once to download them.");
  return weights;
}
