import { imageSize } from 'image-size';
import { type Contents, from, nameAt, type ReadBytes, type ReadContainer } from './bytes';
import { readJpeg } from './jpeg';
import { readJpegXl } from './jpeg-xl';
import { readPhotoshop } from './photoshop';
import { readPng } from './png';
import { readQuickTime } from './quicktime';
import { readExif, readTiff } from './tiff';

export { bytesOf, type Contents } from './bytes';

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
