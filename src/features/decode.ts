import sharp, { type Sharp } from 'sharp';
import { SIDE } from './planes';

// Each core has a process of its own, and no picture is decoded twice.
sharp.concurrency(1);
sharp.cache(false);

/** Above the largest cameras' pixel-shift pictures (400) and ordinary stitched panoramas. */
const MAX_MEGAPIXELS = 1000;

/** The upright picture, stretched to SIDE x SIDE, as 8-bit sRGB with alpha. */
export function decodePixels(bytes: Uint8Array): Promise<Uint8Array> {
  return render(bytes, (picture) => picture.resize(SIDE, SIDE, { fit: 'fill' }).ensureAlpha().raw());
}

/** An upright WebP with its transparency, at most `size` pixels a side and never enlarged. */
export function thumbnail(bytes: Uint8Array, size: number): Promise<Uint8Array> {
  return render(bytes, (picture) =>
    picture.resize(size, size, { fit: 'inside', withoutEnlargement: true }).webp({ effort: 2 }),
  );
}

async function render(bytes: Uint8Array, output: (picture: Sharp) => Sharp): Promise<Uint8Array> {
  if (bytes.length === 0) throw new Error('The file is empty');
  try {
    // sharp's default also refuses the harmless libjpeg warnings that many cameras' files cause.
    const picture = sharp(bytes, {
      autoOrient: true,
      failOn: 'error',
      limitInputPixels: MAX_MEGAPIXELS * 1e6,
    });
    return await output(picture).toBuffer();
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
