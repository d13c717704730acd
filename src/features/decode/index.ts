import sharp, { type Sharp } from 'sharp';
import { flatten, neutralBackground } from './background';
import { type Bitmap, bitmapFormatOf } from './bitmap';
import { checkPixels, isHeldWhole, OverLimit } from './limits';
import { rawPreview } from './raw/index';
import { selfContained } from './svg';

// Each core has a process of its own, and no picture is decoded twice.
sharp.concurrency(1);
sharp.cache(false);

/** A gigapixel takes about ten seconds. A small drawing with heavy filters could take hours. */
const MAX_SECONDS = 120;

export interface Size {
  width: number;
  height: number;
}

/** A picture of any format, upright, of which nothing is decoded until it is asked for. */
interface PictureSource {
  size: Size;
  picture(): Promise<Sharp>;
}

/** The size of the upright picture, from its header. */
export function pictureSize(bytes: Uint8Array): Promise<Size> {
  return open(bytes, async ({ size }) => size);
}

/** The upright picture, stretched to a size, as 8-bit sRGB. */
export async function decodePixels(
  bytes: Uint8Array,
  size: Size,
  background = neutralBackground,
): Promise<Uint8Array> {
  const pixels = await decodeWithAlpha(bytes, size);
  return pixels.length === size.width * size.height * 4
    ? flatten(pixels, background(pixels, size.width))
    : pixels;
}

/** The same with a fourth channel, if the picture has one. */
export function decodeWithAlpha(bytes: Uint8Array, { width, height }: Size): Promise<Uint8Array> {
  return render(bytes, (picture) => picture.resize(width, height, { fit: 'fill' }).raw().toBuffer());
}

/** An upright WebP with its transparency, at most `size` pixels a side and never enlarged. */
export function thumbnail(bytes: Uint8Array, size: number): Promise<Uint8Array> {
  return render(bytes, (picture) =>
    picture.resize(size, size, { fit: 'inside', withoutEnlargement: true }).webp({ effort: 2 }).toBuffer(),
  );
}

function render<T>(bytes: Uint8Array, output: (picture: Sharp) => Promise<T>): Promise<T> {
  return open(bytes, async (source) => output(await source.picture()));
}

async function open<T>(bytes: Uint8Array, use: (source: PictureSource) => Promise<T>): Promise<T> {
  if (bytes.length === 0) throw new Error('The file is empty');
  const file = Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const preview = await rawPreview(file);
  const format = bitmapFormatOf(file);
  try {
    return await (format
      ? format.open(file, (bitmap) => use(fromBitmap(bitmap)))
      : use(await fromFile(preview ?? selfContained(file))));
  } catch (cause) {
    if (cause instanceof OverLimit) throw cause;
    throw new Error(explain(String(cause), preview ? 'RAW' : format?.name), { cause });
  }
}

async function fromFile(file: Buffer): Promise<PictureSource> {
  // sharp's default also refuses the harmless libjpeg warnings that many cameras' files cause.
  const picture = sharp(file, { autoOrient: true, failOn: 'error', limitInputPixels: false });
  const metadata = await picture.metadata();
  checkPixels(metadata, isHeldWhole(metadata));
  return { size: metadata.autoOrient, picture: async () => picture.timeout({ seconds: MAX_SECONDS }) };
}

function fromBitmap({ width, height, rgba }: Bitmap): PictureSource {
  checkPixels({ width, height }, true);
  return {
    size: { width, height },
    picture: async () =>
      sharp(await rgba(), { raw: { width, height, channels: 4 }, limitInputPixels: false }),
  };
}

function explain(failure: string, format?: string): string {
  if (/timeout/i.test(failure))
    return `Decoding the picture takes more than the limit of ${MAX_SECONDS} seconds`;
  if (/out of memory|allocation failed/i.test(failure))
    return 'There is not enough memory to decode the picture';
  if (format) return `The ${format} file is damaged, cut short or of a kind that cannot be decoded`;
  if (/premature end|truncated|end of (file|stream)|not enough data/i.test(failure)) {
    return 'The picture is cut short';
  }
  if (/unsupported image format|compression format/i.test(failure))
    return 'The file is not a picture that can be decoded';
  return 'The picture is damaged or cut short, and cannot be decoded';
}
