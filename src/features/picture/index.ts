import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { UNDECODED_EXTENSIONS } from '../../protocol/file-kinds';
import type { Background } from '../decode/background';
import { decodePixels, pictureSize, thumbnail } from '../decode/index';
import { readRaw } from '../decode/raw/index';
import { isSvg } from '../decode/svg';
import type { Extractor, Tools } from '../extractor';
import type { DecodablePicture, Features } from '../kinds';
import { describeRegions } from '../paper/regions';
import { SIDE, toPlanes } from './planes';
import { pictureVector } from './vector';

/** Rejects with a message fit to show to the user, as a `ModelError` where the picture is not at fault. */
export async function describePicture(bytes: Uint8Array, { regional, embed }: Tools = {}): Promise<Features> {
  if (embed) return embed(await decodablePicture(bytes));
  const planes = toPlanes(await decodePixels(bytes, { width: SIDE, height: SIDE }));
  const regions = describeRegions(planes);
  return regional ? regions : { picture: pictureVector(planes), ...regions };
}

export async function decodablePicture(
  bytes: Uint8Array,
  background?: Background,
): Promise<DecodablePicture> {
  return {
    size: await pictureSize(bytes),
    scalable: isSvg(bytes),
    pixels: (size) => decodePixels(bytes, size, background),
  };
}

/** What is decoded of a picture's file: all of it, or a RAW file's preview. */
export async function readPicture(path: string, bytes?: Uint8Array): Promise<Uint8Array> {
  const extension = extname(path).toLowerCase();
  if (UNDECODED_EXTENSIONS.has(extension))
    throw new Error(`A ${extension} picture cannot be decoded, though its caption is read and edited`);
  return bytes ?? (await readRaw(path))?.preview ?? readFile(path);
}

export const pictureExtractor: Extractor = {
  describe: async (path, tools, bytes) => describePicture(await readPicture(path, bytes), tools),
  thumbnail: async (path, size) => thumbnail(await readPicture(path), size),
};
