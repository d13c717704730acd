import sharp, { type Sharp } from 'sharp';
import { flatten } from './transparency';

// Each core has a process of its own, and no picture is decoded twice.
sharp.concurrency(1);
sharp.cache(false);

/** Above the largest cameras' pixel-shift pictures (400) and ordinary stitched panoramas. */
const MAX_MEGAPIXELS = 1000;

export interface Size {
  width: number;
  height: number;
}

/** The size of the upright picture, from its header. */
export function pictureSize(bytes: Uint8Array): Promise<Size> {
  return render(bytes, async (picture) => (await picture.metadata()).autoOrient);
}

/** The upright picture, stretched to a size, as 8-bit sRGB. */
export async function decodePixels(bytes: Uint8Array, { width, height }: Size): Promise<Uint8Array> {
  const pixels = await render(bytes, (picture) =>
    picture.resize(width, height, { fit: 'fill' }).raw().toBuffer(),
  );
  return pixels.length === width * height * 4 ? flatten(pixels) : pixels;
}

/** An upright WebP with its transparency, at most `size` pixels a side and never enlarged. */
export function thumbnail(bytes: Uint8Array, size: number): Promise<Uint8Array> {
  return render(bytes, (picture) =>
    picture.resize(size, size, { fit: 'inside', withoutEnlargement: true }).webp({ effort: 2 }).toBuffer(),
  );
}

async function render<T>(bytes: Uint8Array, output: (picture: Sharp) => Promise<T>): Promise<T> {
  if (bytes.length === 0) throw new Error('The file is empty');
  try {
    // sharp's default also refuses the harmless libjpeg warnings that many cameras' files cause.
    const picture = sharp(bytes, {
      autoOrient: true,
      failOn: 'error',
      limitInputPixels: MAX_MEGAPIXELS * 1e6,
    });
    return await output(picture);
  } catch (cause) {
    throw new Error(explain(String(cause)), { cause });
  }
}

function explain(failure: string): string {
  if (/pixel limit/i.test(failure)) return `The picture has more than ${MAX_MEGAPIXELS} megapixels`;
  if (/premature end|truncated|end of (file|stream)|not enough data/i.test(failure)) {
    return 'The picture is cut short';
  }
  if (/unsupported image format|compression format/i.test(failure))
    return 'The file is not a picture that can be decoded';
  return 'The picture is damaged or cut short, and cannot be decoded';
}
