/** A RAW file is seen through its preview, and its sensor data is not read. */

import { open } from 'node:fs/promises';
import { extname } from 'node:path';
import { RAW_EXTENSIONS } from '../../../protocol/file-kinds';
import { extractJpeg, type InnerJpeg, jpegAt, jpegsIn, pixelsOf } from './inner-jpeg';
import { layoutOf, type RawLayout } from './layout';
import { type FileParts, gapsBetween, PAGE_BYTES, partsOfBuffer, partsOfFile } from './parts';

/** No model is shown more, so beside a preview of this size a larger one is not worth a search. */
const AMPLE_SIDE = 1024;
/** No JPEG fits in less, and the padding between tiles is shorter. */
const LEAST_JPEG_BYTES = 64;

/** A preview that is a plain TIFF still has the RAW file's directories, and must not be searched again. */
const previews = new WeakSet<Uint8Array>();

function largestOf(jpegs: InnerJpeg[], { otherJpegs }: RawLayout): InnerJpeg | undefined {
  return jpegs
    .filter(({ start }) => !otherJpegs.has(start))
    .sort((a, b) => pixelsOf(b) - pixelsOf(a) || a.start - b.start)
    .at(0);
}

async function findPreview(file: FileParts, layout: RawLayout): Promise<Buffer> {
  let jpegs: InnerJpeg[] = [];
  for (const range of layout.previews) jpegs = jpegs.concat(await jpegAt(file, range));
  const named = largestOf(jpegs, layout);
  const gaps = gapsBetween(layout.pixels, file.size);
  if (!named || (!layout.listsAll && Math.max(named.width, named.height) < AMPLE_SIDE)) {
    for (const { start, length } of gaps)
      if (length >= LEAST_JPEG_BYTES) jpegs = jpegs.concat(jpegsIn(await file.read(start, length), start));
  }
  const jpeg = largestOf(jpegs, layout);
  if (jpeg) return extractJpeg(file, jpeg, layout.orientation);
  if (!layout.plainPage) throw new Error('The RAW file has no preview that can be decoded');
  // The file as it is, with zeros for the other pages' pixels.
  const tiff = Buffer.alloc(file.size);
  const otherPages = gapsBetween([...gaps, ...layout.plainPage], file.size);
  for (const { start, length } of gapsBetween(otherPages, file.size))
    tiff.set(await file.read(start, length), start);
  return tiff;
}

async function previewIn(file: FileParts): Promise<Buffer | undefined> {
  const layout = await layoutOf(file);
  const preview = layout && (await findPreview(file, layout));
  if (preview) previews.add(preview);
  return preview;
}

/**
 * The largest preview in a RAW file, as a file that sharp turns upright. A preview is its own, and any other kind
 * of file has none. Rejects with a message fit to show to the user.
 */
export const rawPreview = async (bytes: Buffer) =>
  previews.has(bytes) ? bytes : previewIn(partsOfBuffer(bytes));

/** The same from the disk, with the file's size and its first bytes, which say when and how it was shot. */
export async function readRaw(path: string) {
  if (!RAW_EXTENSIONS.has(extname(path).toLowerCase())) return undefined;
  const handle = await open(path);
  try {
    const file = await partsOfFile(handle);
    const preview = await previewIn(file);
    return preview && { preview, size: file.size, head: await file.read(0, PAGE_BYTES) };
  } finally {
    await handle.close();
  }
}
