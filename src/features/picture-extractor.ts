import { readFile } from 'node:fs/promises';
import { decodePixels, thumbnail } from './decode';
import type { Extractor } from './extractor';
import type { Description, FeatureKind } from './kinds';
import { describeWithModel } from './model/describe';
import { pictureVector } from './picture-vector';
import { SIDE, toPlanes } from './planes';
import { describeRegions } from './regions';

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

export const pictureExtractor: Extractor = {
  describe: async (path, { features, modelPath }, bytes) =>
    describePicture(bytes ?? (await readFile(path)), features, modelPath),
  thumbnail: async (path, size) => thumbnail(await readFile(path), size),
};
