import { decodePixels } from './decode';
import type { Description, FeatureKind } from './kinds';
import { describeWithModel } from './model/describe';
import { pictureVector } from './picture-vector';
import { SIDE, toPlanes } from './planes';
import { describeRegions } from './regions';

export { thumbnail } from './decode';
export type { Description } from './kinds';

/**
 * Rejects with a message fit to show to the user, as a `ModelError` where the picture is not at fault.
 * `modelPath` names a file that `buildModel` made.
 */
export async function describePicture(
  bytes: Uint8Array,
  kind: FeatureKind,
  modelPath?: string,
): Promise<Description> {
  if (kind === 'model') return describeWithModel(bytes, modelPath);
  const planes = toPlanes(await decodePixels(bytes, { width: SIDE, height: SIDE }));
  const regions = describeRegions(planes);
  return kind === 'paper' ? regions : { picture: pictureVector(planes), ...regions };
}
