/** What a RAW file's own tables say of where its pictures lie. */

import { previewsInMakerTable } from './maker-tables';
import type { ByteRange, FileParts } from './parts';

export interface RawLayout {
  /** As in EXIF, or 0. */
  orientation: number;
  /** Where a preview is said to begin. */
  previews: ByteRange[];
  /** Whether the format has no other place for a preview, as a maker's note would be. */
  listsAll: boolean;
  /** All that is known to be pixels, in which no other preview can lie. */
  pixels: ByteRange[];
  /** A lossy DNG's sensor data, masks and tiles are JPEGs too, but none shows the picture. These begin here. */
  otherJpegs: Set<number>;
  /** Some makers' only preview is the first page of the file, read as a plain TIFF. These are its pixels. */
  plainPage?: ByteRange[];
}

/** The fields of one TIFF directory that we use, by tag. A block of bytes is given as its offset and length. */
type TiffDirectory = Map<number, number[]>;

const TAGS = {
  photometric: 262,
  strips: 273,
  orientation: 274,
  stripBytes: 279,
  tiles: 324,
  tileBytes: 325,
  children: 330,
  jpeg: 513,
  jpegBytes: 514,
};
/** Panasonic's two previews. */
const JPEG_BLOCKS = [46, 295];
/** The camera's own file, which a DNG may hold compressed. */
const ORIGINAL_BLOCK = 50828;
/** A DNG's version, and the private data that Sony's files have too. */
const RAW_TAGS = [50706, 50740];
const NUMBER_TAGS = Object.values(TAGS);
const BLOCK_TAGS = [...JPEG_BLOCKS, ORIGINAL_BLOCK, ...RAW_TAGS];

const ENTRY_BYTES = 12;
/** By field type: byte, short, long and directory. */
const VALUE_BYTES: Record<number, number | undefined> = { 1: 1, 3: 2, 4: 4, 13: 4 };
/** A camera writes under ten. */
const MAX_DIRECTORIES = 64;
/** A strip for each row of the largest sensor makes a fifth of this. */
const MAX_VALUES = 2 ** 16;

/** The first directory of the TIFF at `base`, then all that it leads to. What points outside is left out. */
async function directoriesOf(file: FileParts, base: number): Promise<TiffDirectory[]> {
  const head = await file.read(base, 8);
  const order = head.toString('latin1', 0, 2);
  if (head.length < 8 || (order !== 'II' && order !== 'MM')) return [];
  const numberIn = (bytes: Buffer, at: number, size: number) => {
    if (at + size > bytes.length) return 0;
    return order === 'II' ? bytes.readUIntLE(at, size) : bytes.readUIntBE(at, size);
  };
  async function valuesOf(entry: Buffer): Promise<number[]> {
    const [size, count] = [VALUE_BYTES[numberIn(entry, 2, 2)] ?? 0, numberIn(entry, 4, 4)];
    if (size === 0 || count > MAX_VALUES) return [];
    const bytes =
      size * count > 4 ? await file.read(base + numberIn(entry, 8, 4), size * count) : entry.subarray(8);
    if (bytes.length < size * count) return [];
    return Array.from({ length: count }, (_, index) => numberIn(bytes, index * size, size));
  }

  const directories: TiffDirectory[] = [];
  const starts = new Set([numberIn(head, 4, 4)]);
  for (const start of starts) {
    if (start === 0 || directories.length === MAX_DIRECTORIES) continue;
    const length = numberIn(await file.read(base + start, 2), 0, 2) * ENTRY_BYTES;
    const entries = await file.read(base + start + 2, length + 4);
    const directory: TiffDirectory = new Map();
    for (let at = 0; at < Math.min(length, entries.length); at += ENTRY_BYTES) {
      const [tag, entry] = [numberIn(entries, at, 2), entries.subarray(at, at + ENTRY_BYTES)];
      if (directory.has(tag)) continue;
      if (NUMBER_TAGS.includes(tag)) directory.set(tag, await valuesOf(entry));
      else if (BLOCK_TAGS.includes(tag)) directory.set(tag, [numberIn(entry, 8, 4), numberIn(entry, 4, 4)]);
    }
    directories.push(directory);
    const children = (directory.get(TAGS.children) ?? []).slice(0, MAX_DIRECTORIES);
    for (const next of [numberIn(entries, length, 4), ...children]) starts.add(next);
  }
  return directories;
}

/** Olympus, Panasonic, Canon (three generations), Phase One, Fujifilm, Minolta and Sigma. */
const RAW_OPENING =
  /^(?:IIR[OS]|MMOR|IIU\0|II\*\0.{4}(?:CR|IIII)|.{6}HEAPCCDR|.{4}ftypcrx |FUJIFILM|\0MRM|FOVb)/s;
/** The blocks in which CR3 and MRW keep their TIFF directories. */
const INNER_TIFF = /(?:CMT1|\0TTW.{4})(?=II\*|MM\0\*)/s;
const HEAD_BYTES = 4096;

/** Photometric interpretations. Sensor data is a colour filter array or "linear raw". */
const SENSOR = [32803, 34892];
const RGB = 2;
const VIEWABLE = [1, RGB, 6];

const first = (directory: TiffDirectory | undefined, tag: number) => directory?.get(tag)?.[0] ?? 0;

function rangesIn(directory: TiffDirectory, starts: number, lengths: number): ByteRange[] {
  const known = directory.get(lengths);
  return (directory.get(starts) ?? []).map((start, place) => ({ start, length: known?.[place] ?? 0 }));
}

const partsIn = (directory: TiffDirectory) =>
  directory.has(TAGS.tiles)
    ? rangesIn(directory, TAGS.tiles, TAGS.tileBytes)
    : rangesIn(directory, TAGS.strips, TAGS.stripBytes);

function blockIn(directory: TiffDirectory, tag: number): ByteRange[] {
  const [start, length] = directory.get(tag) ?? [];
  return start ? [{ start, length }] : [];
}

function mayBePreview(directory: TiffDirectory): boolean {
  const photometric = first(directory, TAGS.photometric);
  return partsIn(directory).length <= 1 && (photometric === 0 || VIEWABLE.includes(photometric));
}

const previewsIn = (directory: TiffDirectory) => [
  ...(mayBePreview(directory) ? partsIn(directory) : []),
  ...rangesIn(directory, TAGS.jpeg, TAGS.jpegBytes),
  ...JPEG_BLOCKS.flatMap((tag) => blockIn(directory, tag)),
];

/** Minolta's header gives its own length, and the sensor data follows it. */
const sensorOfMrw = (head: Buffer, size: number): ByteRange[] =>
  head.length >= 8 && head.toString('latin1', 0, 4) === '\0MRM'
    ? [{ start: 8 + head.readUInt32BE(4), length: size }]
    : [];

/** Undefined for a file that is not RAW. */
export async function layoutOf(file: FileParts): Promise<RawLayout | undefined> {
  const opening = await file.read(0, HEAD_BYTES);
  const head = opening.toString('latin1');
  const inner = RAW_OPENING.test(head) && INNER_TIFF.exec(head);
  const directories = await directoriesOf(file, inner ? inner.index + inner[0].length : 0);
  const [page] = directories;
  const isRaw =
    RAW_OPENING.test(head) ||
    RAW_TAGS.some((tag) => page?.has(tag)) ||
    directories.some((directory) => SENSOR.includes(first(directory, TAGS.photometric)));
  if (!isRaw) return undefined;

  // The directories inside another format only describe the picture.
  const placing = inner ? [] : directories;
  const listed = await previewsInMakerTable(file, head);
  const pixels = placing.flatMap((directory) => [
    ...partsIn(directory),
    ...blockIn(directory, ORIGINAL_BLOCK),
  ]);
  const others = placing.filter((directory) => !mayBePreview(directory)).flatMap(partsIn);
  const isPlain = /^(?:II\*|MM\0\*)/.test(head) && first(page, TAGS.photometric) === RGB;
  return {
    orientation: first(page, TAGS.orientation),
    previews: listed ?? placing.flatMap(previewsIn).slice(0, MAX_DIRECTORIES),
    listsAll: listed !== undefined || JPEG_BLOCKS.some((tag) => head.startsWith('IIU') && page?.has(tag)),
    pixels: [...pixels, ...sensorOfMrw(opening, file.size)],
    otherJpegs: new Set(others.map(({ start }) => start)),
    plainPage: isPlain ? partsIn(page) : undefined,
  };
}
