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
function jpegsIn(file: Buffer): InnerJpeg[] {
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
function extractJpeg(file: Buffer, jpeg: InnerJpeg, orientation: number | undefined): Buffer {
  if (!orientation) return file.subarray(jpeg.start);
  const exif = Buffer.from(
    `\xff\xd8\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0${String.fromCharCode(orientation)}\0\0\0\0\0\0`,
    'latin1',
  );
  const end = file.indexOf(Buffer.from([0xff, 0xd9]), jpeg.scan);
  return Buffer.concat([exif, ...jpeg.tables, file.subarray(jpeg.scan, end < 0 ? undefined : end + 2)]);
}

/** The fields of one TIFF directory that hold whole numbers, by tag. */
type TiffDirectory = (tag: number) => number[] | undefined;

const SUB_DIRECTORIES = 330;
const ENTRY_BYTES = 12;
/** By field type: byte, short, long and directory. */
const VALUE_BYTES: Record<number, number | undefined> = { 1: 1, 3: 2, 4: 4, 13: 4 };
/** A camera writes under ten. */
const MAX_DIRECTORIES = 64;

/** The first directory, then all that it leads to. What points outside the bytes is left out. */
function directoriesOf(tiff: Buffer): TiffDirectory[] {
  const order = tiff.toString('latin1', 0, 2);
  if (tiff.length < 8 || (order !== 'II' && order !== 'MM')) return [];
  const read = (at: number, bytes: number) => {
    if (at + bytes > tiff.length) return 0;
    return order === 'II' ? tiff.readUIntLE(at, bytes) : tiff.readUIntBE(at, bytes);
  };
  const valuesAt = (entry: number) => {
    const [bytes, count] = [VALUE_BYTES[read(entry + 2, 2)] ?? 0, read(entry + 4, 4)];
    const start = bytes * count > 4 ? read(entry + 8, 4) : entry + 8;
    if (bytes === 0 || start + bytes * count > tiff.length) return [];
    return Array.from({ length: count }, (_, index) => read(start + index * bytes, bytes));
  };

  const directories: TiffDirectory[] = [];
  const starts = new Set([read(4, 4)]);
  for (const start of starts) {
    if (start === 0 || directories.length === MAX_DIRECTORIES) continue;
    const end = start + 2 + read(start, 2) * ENTRY_BYTES;
    const entries = new Map<number, number>();
    for (let at = start + 2; at < end; at += ENTRY_BYTES) entries.set(read(at, 2), at);
    const directory: TiffDirectory = (tag) => {
      const entry = entries.get(tag);
      return entry === undefined ? undefined : valuesAt(entry);
    };
    directories.push(directory);
    for (const next of [read(end, 4), ...(directory(SUB_DIRECTORIES) ?? []).slice(0, MAX_DIRECTORIES)])
      starts.add(next);
  }
  return directories;
}

/** Olympus, Panasonic, Canon (three generations), Phase One, Fujifilm, Minolta and Sigma. */
const RAW_OPENING =
  /^(?:IIR[OS]|MMOR|IIU\0|II\*\0.{4}(?:CR|IIII)|.{6}HEAPCCDR|.{4}ftypcrx |FUJIFILM|\0MRM|FOVb)/s;
/** The blocks in which CR3 and MRW keep their TIFF directories. */
const INNER_TIFF = /(?:CMT1|\0TTW.{4})(?=II\*|MM\0\*)/s;
const HEAD_BYTES = 4096;

const TAGS = { photometric: 262, strips: 273, orientation: 274, tiles: 324 };
/** A DNG's version, and the private data that Sony's files have too. */
const RAW_TAGS = [50706, 50740];
/** Photometric interpretations. Sensor data is a colour filter array or "linear raw". */
const SENSOR = [32803, 34892];
const RGB = 2;
const VIEWABLE = [1, RGB, 6];

const first = (directory: TiffDirectory | undefined, tag: number) => directory?.(tag)?.[0] ?? 0;

/** A lossy DNG's sensor data, masks and tiles are JPEGs too, but none shows the picture. */
function otherJpegsOf(directory: TiffDirectory): number[] {
  const parts = directory(TAGS.tiles) ?? directory(TAGS.strips) ?? [];
  const photometric = first(directory, TAGS.photometric);
  return parts.length > 1 || (photometric > 0 && !VIEWABLE.includes(photometric)) ? parts : [];
}

function isRaw(head: string, directories: TiffDirectory[]): boolean {
  return (
    RAW_OPENING.test(head) ||
    RAW_TAGS.some((tag) => directories[0]?.(tag)) ||
    directories.some((directory) => SENSOR.includes(first(directory, TAGS.photometric)))
  );
}

/**
 * The largest preview in a RAW file, as a file that sharp turns upright, or null if it has none.
 * Undefined for any other kind of file.
 */
export function rawPreview(file: Buffer): Buffer | null | undefined {
  const head = file.toString('latin1', 0, HEAD_BYTES);
  const inner = RAW_OPENING.test(head) && INNER_TIFF.exec(head);
  const directories = directoriesOf(file.subarray(inner ? inner.index + inner[0].length : 0));
  if (!isRaw(head, directories)) return undefined;

  const others = new Set(directories.flatMap(otherJpegsOf));
  const jpeg = jpegsIn(file)
    .filter(({ start }) => !others.has(start))
    .sort((a, b) => b.pixels - a.pixels)
    .at(0);
  // Some makers' only preview is the first page of the file, read as a plain TIFF.
  const [page] = directories;
  const isPlain = /^(?:II\*|MM\0\*)/.test(head) && first(page, TAGS.photometric) === RGB;
  if (isPlain && !jpeg) return file;
  return jpeg ? extractJpeg(file, jpeg, first(page, TAGS.orientation)) : null;
}
