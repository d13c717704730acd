/**
 * Finds the size and the raw metadata in each kind of media file, seeking past the pixels. exifreader would not do:
 * it reads no CR3, RAF, PSD, MP4 or MOV file, and no XMP in a GIF.
 */

import { inflateSync } from 'node:zlib';
import { imageSize } from 'image-size';
import { type Contents, from, MAX_BLOCK_BYTES, nameAt, type ReadBytes, type ReadContainer } from './bytes';
import { readJpegXl, readQuickTime } from './iso-media';
import { readExif, readTiff } from './tiff';

const [FILL, APP1, APP13, START_OF_SCAN] = [0xff, 0xe1, 0xed, 0xda];
const FRAME_MARKERS = new Set([0xc0, 0xc1, 0xc2, 0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf]);
const XMP = 'http://ns.adobe.com/xap/1.0/\0';
const PHOTOSHOP = 'Photoshop 3.0\0';
/** Decoders read past a few stray bytes between segments. More than this is damage. */
const MAX_STRAY_BYTES = 4096;
/** Of 64 KB each. */
const MAX_RESOURCE_SEGMENTS = 128;

function readJpeg(read: ReadBytes, contents: Contents): void {
  const resources: Buffer[] = [];
  for (let at = 2, stray = 0; stray < MAX_STRAY_BYTES; ) {
    const head = read(at, 9);
    const marker = head[1];
    if (marker === undefined) return;
    if (head[0] !== FILL || marker === FILL || marker === 0) {
      [at, stray] = [at + 1, stray + 1];
      continue;
    }
    if (marker === START_OF_SCAN) return;
    const [body, end] = [at + 4, at + 2 + head.readUInt16BE(2)];
    const after = (name: string) =>
      nameAt(read, body, name.length) === name
        ? read(body + name.length, end - body - name.length)
        : undefined;
    if (FRAME_MARKERS.has(marker)) contents.size ??= [head.readUInt16BE(7), head.readUInt16BE(5)];
    else if (marker === APP1 && nameAt(read, body) === 'Exif')
      contents.isTurned ??= readExif(read, body, contents);
    else if (marker === APP1) {
      const xmp = after(XMP);
      if (xmp) contents.xmp.push(xmp);
    } else if (marker === APP13) {
      // Resources longer than a segment go on in the next.
      const part = after(PHOTOSHOP);
      if (part && resources.push(part) <= MAX_RESOURCE_SEGMENTS) contents.iptc = Buffer.concat(resources);
    }
    at = end;
  }
}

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

function readPng(read: ReadBytes, contents: Contents, fileBytes: () => number): void {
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

const [IPTC_RESOURCE, EXIF_RESOURCE, XMP_RESOURCE] = [1028, 1058, 1060];
const HEADER_BYTES = 26;

/** A PSD or PSB file, whose resources follow its header and its colour table. */
function readPhotoshop(read: ReadBytes, contents: Contents): void {
  const number = (at: number) => read(at, 4).readUInt32BE(0);
  contents.size = [number(18), number(14)];
  const section = HEADER_BYTES + 4 + number(HEADER_BYTES);
  const end = section + 4 + number(section);
  for (let at = section + 4; at < end && /^\w{4}$/.test(nameAt(read, at)); ) {
    const head = read(at + 4, 3);
    // A resource's name is a counted string. It and the body are each padded to an even length.
    const start = at + 10 + ((head.readUInt8(2) + 2) & ~1);
    const [id, length] = [head.readUInt16BE(0), number(start - 4)];
    if (id === IPTC_RESOURCE) contents.iptc = read(start, length);
    if (id === EXIF_RESOURCE) readExif(read, start, contents);
    if (id === XMP_RESOURCE) contents.xmp.push(read(start, length));
    at = start + length + (length % 2);
  }
}

function readSize(read: ReadBytes, contents: Contents): void {
  const { width, height } = imageSize(read(0, 32));
  contents.size = [width, height];
}

/** The flags for EXIF and XMP in an extended WebP file. */
const WEBP_METADATA = 0b1100;

function readWebp(read: ReadBytes, contents: Contents): void {
  readSize(read, contents);
  if (nameAt(read, 12) !== 'VP8X' || !(read(20, 1).readUInt8(0) & WEBP_METADATA)) return;
  for (let at = 12, type = 'VP8X'; /^[\w ]{4}$/.test(type); type = nameAt(read, at)) {
    const length = read(at + 4, 4).readUInt32LE(0);
    if (type === 'EXIF') contents.isTurned = readExif(read, at + 8, contents);
    if (type === 'XMP ') contents.xmp.push(read(at + 8, length));
    at += 8 + length + (length % 2);
  }
}

const GIF_EXTENSION = 0x21;
const GIF_XMP = '\xff\x0bXMP DataXMP';

/** Programs put XMP before the first frame. Its trailer of 258 bytes lets it be skipped like any other blocks. */
function readGif(read: ReadBytes, contents: Contents): void {
  readSize(read, contents);
  const byte = (at: number) => read(at, 1).readUInt8(0);
  const paletteBytes = byte(10) & 0x80 ? 6 << (byte(10) & 7) : 0;
  for (let at = 13 + paletteBytes; byte(at) === GIF_EXTENSION; at++) {
    const start = at + 1 + GIF_XMP.length;
    const isXmp = nameAt(read, at + 1, GIF_XMP.length) === GIF_XMP;
    for (at += 2; byte(at) > 0; ) at += byte(at) + 1;
    if (isXmp) contents.xmp.push(read(start, at + 1 - 258 - start));
  }
}

/** Fujifilm keeps the metadata in the preview, whose size is not the picture's. */
function readRaf(read: ReadBytes, contents: Contents): void {
  readJpeg(from(read, read(84, 4).readUInt32BE(0)), contents);
  contents.size = undefined;
}

/** One of Minolta's blocks is a TIFF structure. */
function readMrw(read: ReadBytes, contents: Contents): void {
  const end = 8 + read(4, 4).readUInt32BE(0);
  for (let at = 8; at < end; at += 8 + read(at + 4, 4).readUInt32BE(0))
    if (nameAt(read, at) === '\0TTW') readTiff(from(read, at + 8), contents);
}

/** By the first bytes, since names lie. Olympus and Panasonic RAW files are TIFF under other signatures. */
const READERS: [signature: RegExp, reader: ReadContainer][] = [
  [/^\xff\xd8/, readJpeg],
  [/^\x89PNG/, readPng],
  [/^RIFF.{4}WEBP/s, readWebp],
  [/^GIF8/, readGif],
  [/^(?:II[*+RU]|MM.[*+R])/s, readTiff],
  [/^.{4}(?:ftyp|moov|mdat|wide|free)/s, readQuickTime],
  [/^.{4}JXL /s, readJpegXl],
  [/^8BPS/, readPhotoshop],
  [/^FUJIFILM/, readRaf],
  [/^.MRM/s, readMrw],
  [/^BM/, readSize],
];

/** Finds the size and the metadata without reading the pixels between them. Throws where the file is damaged. */
export function readContainer(read: ReadBytes, contents: Contents, fileBytes: () => number): void {
  const head = nameAt(read, 0, 12);
  READERS.find(([signature]) => signature.test(head))?.[1](read, contents, fileBytes);
}
