import { brotliDecompressSync } from 'node:zlib';
import { bodyOf, boxesIn } from './boxes';
import { bytesIn, type Contents, MAX_BLOCK_BYTES, nameAt, type ReadBytes } from './bytes';
import { readExif } from './tiff';

/** A `brob` box is another box, compressed. A bare codestream has no boxes, and so no metadata. */
export function readJpegXl(read: ReadBytes, contents: Contents, fileBytes: () => number): void {
  const wanted = new Set(['xml ', 'Exif']);
  for (const box of boxesIn(read, 0, fileBytes())) {
    const isCompressed = box.type === 'brob';
    const type = isCompressed ? nameAt(read, box.start) : box.type;
    if (!wanted.delete(type)) continue;
    const bytes = isCompressed
      ? brotliDecompressSync(bodyOf(read, box, 4), { maxOutputLength: MAX_BLOCK_BYTES })
      : bodyOf(read, box);
    if (type === 'Exif') readExif(bytesIn(bytes), 4 + bytes.readUInt32BE(0), contents);
    else contents.xmp.push(bytes);
  }
}
