/** A JPEG that lies inside another file. */
interface InnerJpeg {
  start: number;
  pixels: number;
  /** Its segments before the first scan, less its metadata. */
  tables: Buffer[];
  scan: number;
}

const OPENING = Buffer.from([0xff, 0xd8, 0xff]);
const START_OF_SCAN = 0xda;
const METADATA = 0xe1;
/** Baseline, extended and progressive. Sensor data uses the lossless kind. */
const VIEWABLE_FRAMES = [0xc0, 0xc1, 0xc2];

/** Makers point to previews in a dozen ways, some undocumented, but a JPEG's own structure gives it away. */
export function jpegsIn(file: Buffer): InnerJpeg[] {
  const found: InnerJpeg[] = [];
  for (let start = file.indexOf(OPENING); start >= 0; ) {
    const jpeg = segmentsAt(file, start);
    if (jpeg.pixels > 0) found.push(jpeg);
    start = file.indexOf(OPENING, jpeg.pixels > 0 ? jpeg.scan : start + 1);
  }
  return found;
}

/** Far more than a camera writes. It keeps the search through a damaged file linear. */
const MAX_SEGMENTS = 256;

function segmentsAt(file: Buffer, start: number): InnerJpeg {
  const tables: Buffer[] = [];
  let pixels = 0;
  let at = start + 2;
  for (let count = 0; count < MAX_SEGMENTS && at + 10 <= file.length && file[at] === 0xff; count++) {
    const marker = file[at + 1];
    if (marker === START_OF_SCAN) return { start, pixels, tables, scan: at };
    if (VIEWABLE_FRAMES.includes(marker) && file[at + 4] === 8)
      pixels = file.readUInt16BE(at + 5) * file.readUInt16BE(at + 7);
    const end = marker === 0xff ? at + 1 : at + 2 + file.readUInt16BE(at + 2);
    if (marker !== METADATA) tables.push(file.subarray(at, end));
    at = end;
  }
  return { start, pixels: 0, tables, scan: at };
}

/** The JPEG as a file of its own. An EXIF orientation, if given, replaces the one that it has. */
export function extractJpeg(file: Buffer, jpeg: InnerJpeg, orientation: number | undefined): Buffer {
  if (!orientation) return file.subarray(jpeg.start);
  const exif = Buffer.from(
    `\xff\xd8\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0${String.fromCharCode(orientation)}\0\0\0\0\0\0`,
    'latin1',
  );
  const end = file.indexOf(Buffer.from([0xff, 0xd9]), jpeg.scan);
  return Buffer.concat([exif, ...jpeg.tables, file.subarray(jpeg.scan, end < 0 ? undefined : end + 2)]);
}
