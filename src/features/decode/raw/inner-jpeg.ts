import { type ByteRange, type FileParts, PAGE_BYTES } from './parts';

/** A JPEG that lies inside another file. */
export interface InnerJpeg {
  start: number;
  /** Its length by the outer file's word, or 0. */
  length: number;
  /** What has been read from its start on. */
  bytes: Buffer;
  width: number;
  height: number;
  /** Its segments before the first scan, less its metadata. */
  tables: Buffer[];
  /** From its start. */
  scan: number;
}

const OPENING = Buffer.from([0xff, 0xd8, 0xff]);
const CLOSING = Buffer.from([0xff, 0xd9]);
const START_OF_SCAN = 0xda;
const METADATA = 0xe1;
/** Baseline, extended and progressive. Sensor data uses the lossless kind. */
const VIEWABLE_FRAMES = [0xc0, 0xc1, 0xc2];
/** Far more than a camera writes. It keeps the search through a damaged file linear. */
const MAX_SEGMENTS = 256;
/** As much of a segment as says its kind, its length and a frame's size. */
const SEGMENT_HEAD_BYTES = 10;
/** How much more is read at least, while the end of a JPEG of unknown length has not come. */
const STEP_BYTES = 2 ** 18;

export const pixelsOf = ({ width, height }: { width: number; height: number }) => width * height;

/** It has no pixels unless it is viewable and its scan was reached. */
function segmentsAt(bytes: Buffer, start: number) {
  const tables: Buffer[] = [];
  let [width, height] = [0, 0];
  let at = start + 2;
  for (
    let count = 0;
    count < MAX_SEGMENTS && at + SEGMENT_HEAD_BYTES <= bytes.length && bytes[at] === 0xff;
    count++
  ) {
    const marker = bytes[at + 1];
    if (marker === START_OF_SCAN) return { width, height, tables, scan: at - start };
    if (VIEWABLE_FRAMES.includes(marker) && bytes[at + 4] === 8)
      [height, width] = [bytes.readUInt16BE(at + 5), bytes.readUInt16BE(at + 7)];
    const end = marker === 0xff ? at + 1 : at + 2 + bytes.readUInt16BE(at + 2);
    if (marker !== METADATA) tables.push(bytes.subarray(at, end));
    at = end;
  }
  return { width: 0, height: 0, tables, scan: at - start };
}

const extended = async (file: FileParts, start: number, bytes: Buffer, length: number) =>
  Buffer.concat([bytes, await file.read(start + bytes.length, length - bytes.length)]);

/** The viewable JPEG that begins this range, if one does. Only its first segments are read. */
export async function jpegAt(file: FileParts, { start, length }: ByteRange): Promise<InnerJpeg[]> {
  let bytes = await file.read(start, PAGE_BYTES);
  while (bytes.subarray(0, OPENING.length).equals(OPENING)) {
    const segments = segmentsAt(bytes, 0);
    if (pixelsOf(segments) > 0) return [{ start, length, bytes, ...segments }];
    if (segments.scan + SEGMENT_HEAD_BYTES <= bytes.length) break;
    const more = await extended(file, start, bytes, segments.scan + PAGE_BYTES);
    if (more.length === bytes.length) break;
    bytes = more;
  }
  return [];
}

/** Makers point to previews in a dozen ways, some undocumented, but a JPEG's own structure gives it away. */
export function jpegsIn(bytes: Buffer, offset: number): InnerJpeg[] {
  const found: InnerJpeg[] = [];
  for (let at = bytes.indexOf(OPENING); at >= 0; ) {
    const segments = segmentsAt(bytes, at);
    const isViewable = pixelsOf(segments) > 0;
    if (isViewable) found.push({ start: offset + at, length: 0, bytes: bytes.subarray(at), ...segments });
    at = bytes.indexOf(OPENING, at + (isViewable ? segments.scan : 1));
  }
  return found;
}

/** The JPEG as a file of its own. An EXIF orientation, if given, replaces the one that it has. */
export async function extractJpeg(file: FileParts, jpeg: InnerJpeg, orientation: number): Promise<Buffer> {
  let { bytes } = jpeg;
  let end = bytes.indexOf(CLOSING, jpeg.scan);
  while (end < 0) {
    const held = bytes.length;
    const wanted = held < jpeg.length ? jpeg.length : held + Math.max(STEP_BYTES, held >> 2);
    bytes = await extended(file, jpeg.start, bytes, wanted);
    if (bytes.length === held) break;
    end = bytes.indexOf(CLOSING, held - 1);
  }
  if (end >= 0) bytes = bytes.subarray(0, end + CLOSING.length);
  if (!orientation) return bytes;
  const exif = Buffer.from(
    `\xff\xd8\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0${String.fromCharCode(orientation)}\0\0\0\0\0\0`,
    'latin1',
  );
  return Buffer.concat([exif, ...jpeg.tables, bytes.subarray(jpeg.scan)]);
}
