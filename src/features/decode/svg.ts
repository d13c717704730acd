import { OverLimit } from './limits';

const OPENING = /^(?:\xef\xbb\xbf)?\s*(?:<|$)/;
const GZIP = Buffer.of(0x1f, 0x8b);
const OUTSIDE = /href\s*=\s*(["'])(?!#[^/\\&"']*\1|data:[\w/+;=-]*,).*?\1/gs;
/** Such an entity could spell a link. Illustrator's only hold names and styles. */
const MARKUP_ENTITY = /<!ENTITY[^"'<]*(?:"[^"]*[<&]|'[^']*[<&])/;

/** A detailed map has some tens of megabytes. */
const MAX_BYTES = 100e6;

/** Of all pictures, only an SVG begins with markup. */
export const isSvg = (bytes: Uint8Array) =>
  OPENING.test(Buffer.from(bytes.subarray(0, 256)).toString('latin1'));

/** An SVG without its links to other files, which sharp's WebAssembly build would read. Other files pass. */
export function selfContained(file: Buffer): Buffer {
  const isCompressed = file.subarray(0, 2).equals(GZIP);
  if (!isCompressed && !isSvg(file)) return file;
  if (file.length > MAX_BYTES)
    throw new OverLimit(`The drawing is larger than the limit of ${MAX_BYTES / 1e6} MB`);
  const text = file.toString('latin1');
  if (isCompressed || MARKUP_ENTITY.test(text)) throw new Error('unsupported image format');
  return Buffer.from(text.replace(OUTSIDE, 'href=""'), 'latin1');
}
