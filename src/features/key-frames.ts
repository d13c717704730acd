/** What a model that writes is shown of an item: a picture itself, or a clip's key frames. */
import sharp from 'sharp';
import { mediumOf } from '../protocol/file-kinds';
import { pageBackground } from './decode/background';
import type { Tools } from './extractor';
import type { DecodablePicture } from './kinds';
import { decodablePicture, readPicture } from './picture/index';

/** Enough to read lettering by. Most vision models shrink a picture to this or less. */
const LONGEST_SIDE = 1024;
/** Some models refuse an icon of a few pixels, and a drawing gains detail when it is enlarged. */
const LEAST_LONG_SIDE = 384;
/** A clip's frames are smaller, so that together they fit a context of 4,096 tokens. */
const LONGEST_FRAME_SIDE = 640;
const FRAMES_SENT = 4;
const JPEG_QUALITY = 90;

/** At most `most`, in order. Rejects with a message fit to show to the user. */
export async function keyFramesOf(path: string, tools: Tools, most: number): Promise<DecodablePicture[]> {
  const medium = mediumOf(path);
  if (medium === 'picture') return [await decodablePicture(await readPicture(path), pageBackground)];
  const frames = medium === 'clip' ? await clipFrames(path, tools, most) : [];
  if (frames.length === 0) throw new Error('It has no picture to describe');
  return Promise.all(frames.map((frame) => decodablePicture(frame)));
}

async function clipFrames(path: string, tools: Tools, most: number): Promise<Uint8Array[]> {
  const { openClip, pictureOf, readFrames } = await import('./video/frames');
  const clip = await openClip(path, tools);
  if (!clip) return [];
  const { seconds } = clip.tracks;
  const count = Math.min(most, Math.max(Math.ceil(seconds), 1));
  const instants = Array.from({ length: count }, (_, i) => ({
    start: (seconds * (i + 0.5)) / count,
    seconds: 0,
  }));
  const frames = (await readFrames(clip, instants, LONGEST_SIDE ** 2)).flat();
  return Promise.all(frames.map((frame) => pictureOf(frame).png({ compressionLevel: 0 }).toBuffer()));
}

/** The key frames as JPEG files. They are made from pixels alone, so they hold no place, date or other metadata. */
export async function keyFrameFiles(path: string, tools: Tools): Promise<Uint8Array[]> {
  const frames = await keyFramesOf(path, tools, FRAMES_SENT);
  const side = frames.length > 1 ? LONGEST_FRAME_SIDE : LONGEST_SIDE;
  return Promise.all(
    frames.map(async ({ size, pixels }) => {
      const longest = Math.max(size.width, size.height);
      const scale = Math.min(Math.max(longest, LEAST_LONG_SIDE), side) / longest;
      const [width, height] = [size.width, size.height].map((each) => Math.max(Math.round(each * scale), 1));
      return sharp(await pixels({ width, height }), { raw: { width, height, channels: 3 } })
        .jpeg({ quality: JPEG_QUALITY })
        .toBuffer();
    }),
  );
}
