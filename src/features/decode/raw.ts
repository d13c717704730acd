import { extractJpeg, jpegsIn } from './jpeg';
import { directoriesOf, type TiffDirectory } from './tiff';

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
