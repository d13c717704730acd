import { inflateSync } from 'node:zlib';
import { type Contents, MAX_BLOCK_BYTES, nameAt, type ReadBytes } from './bytes';
import { readExif } from './tiff';

/** The length, the type and the checksum. */
const FRAME_BYTES = 12;
const TEXT_TYPES = new Set(['tEXt', 'zTXt', 'iTXt']);
/** Other keys, such as a generator's `parameters`, hold no caption. */
const METADATA_KEY = /^(?:XML:com\.adobe\.xmp|Raw profile type (xmp|iptc|8bim))\0/;
/** Each program may leave one of its own, and each may be a thousand times its compressed size. */
const MAX_PACKETS = 4;

function readText(read: ReadBytes, type: string, at: number, length: number, contents: Contents): void {
  const [key, profile] = METADATA_KEY.exec(nameAt(read, at, 32)) ?? [];
  const isIptc = profile !== undefined && profile !== 'xmp';
  if (!key || (isIptc ? contents.iptc : contents.xmp.length >= MAX_PACKETS)) return;
  let bytes = read(at + key.length, length - key.length);
  const isCompressed = type === 'zTXt' || (type === 'iTXt' && bytes[0] === 1);
  if (type === 'zTXt') bytes = bytes.subarray(1);
  // Two flags, a language and a translated key come first.
  if (type === 'iTXt') bytes = bytes.subarray(bytes.indexOf(0, bytes.indexOf(0, 2) + 1) + 1);
  if (isCompressed) bytes = inflateSync(bytes, { maxOutputLength: MAX_BLOCK_BYTES });
  // ImageMagick's profile is a name, a length, and lines of hexadecimal digits.
  if (profile) bytes = Buffer.from(bytes.toString('latin1').replace(/^\n.*\n *\d+\n|\s/g, ''), 'hex');
  if (isIptc) contents.iptc = bytes;
  else contents.xmp.push(bytes);
}

/** Metadata may follow hundreds of chunks of pixels. They are mostly of one length, so the last can be guessed. */
function skipPixels(read: ReadBytes, at: number, stride: number, fileBytes: number): number {
  const most = Math.floor((fileBytes - at - FRAME_BYTES) / stride);
  for (let back = 0; most - back > 1; back = 2 * back + 1) {
    const guess = at + (most - back) * stride;
    if (nameAt(read, guess + 4) === 'IDAT') return guess;
  }
  return at + stride;
}

export function readPng(read: ReadBytes, contents: Contents, fileBytes: () => number): void {
  let lastPixelBytes: number | undefined;
  for (let at = 8; ; ) {
    const head = read(at, 16);
    const type = head.toString('latin1', 4, 8);
    if (type === 'IEND' || !/^[a-z]{4}$/i.test(type)) return;
    const length = head.readUInt32BE(0);
    if (type === 'IHDR') contents.size = [head.readUInt32BE(8), head.readUInt32BE(12)];
    else if (type === 'eXIf') contents.isTurned = readExif(read, at + 8, contents);
    else if (TEXT_TYPES.has(type)) readText(read, type, at + 8, length, contents);
    const stride = length + FRAME_BYTES;
    at =
      type === 'IDAT' && length === lastPixelBytes ? skipPixels(read, at, stride, fileBytes()) : at + stride;
    if (type === 'IDAT') lastPixelBytes = length;
  }
}
