import type { Metadata } from 'sharp';
import type { Size } from './index';

/** Above the largest cameras' pixel-shift pictures (400) and ordinary stitched panoramas. */
const MAX_MEGAPIXELS = 1000;
/** For the formats that cannot be shrunk while they are read, and so take four bytes for each pixel. */
const MAX_WHOLE_MEGAPIXELS = 500;

/** Its message is for the user as it stands. */
export class OverLimit extends Error {}

export function checkMegapixels({ width, height }: Size, limit: number): void {
  if (width * height > limit * 1e6)
    throw new OverLimit(`The picture has more than ${limit} megapixels, which is the limit for its format`);
}

export const checkPixels = (size: Size, isHeldWhole: boolean) =>
  checkMegapixels(size, isHeldWhole ? MAX_WHOLE_MEGAPIXELS : MAX_MEGAPIXELS);

/** Interlaced PNG counts as progressive. */
export const isHeldWhole = ({ format, isProgressive }: Metadata) =>
  isProgressive || format === 'gif' || format === 'heif';
