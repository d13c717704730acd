import { decodePixels } from './decode';
import type { Description, FeatureKind } from './kinds';
import { pictureVector } from './picture-vector';
import { toPlanes } from './planes';
import { describeRegions } from './regions';

export { thumbnail } from './decode';
export type { Description } from './kinds';

/** Rejects with a message fit to show to the user. */
export async function describePicture(bytes: Uint8Array, kind: FeatureKind): Promise<Description> {
  const planes = toPlanes(await decodePixels(bytes));
  return kind === 'paper' ? describeRegions(planes) : { picture: pictureVector(planes) };
}
