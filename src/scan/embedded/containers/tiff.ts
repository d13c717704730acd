import { type Contents, type ExifTag, nameAt, type ReadBytes } from './bytes';

const TAGS = {
  width: 256,
  height: 257,
  orientation: 274,
  children: 330,
  xmp: 700,
  iptc: 33723,
  photoshop: 34377,
};
const TEXT_TAGS: [ExifTag, number][] = [
  ['ImageDescription', 270],
  ['Make', 271],
  ['XPComment', 40092],
  ['XPKeywords', 40094],
  ['XPSubject', 40095],
];
/** By type: SHORT, LONG, IFD, LONG8 and IFD8. The other types of these tags take one byte. */
const TYPE_BYTES = new Map([
  [3, 2],
  [4, 4],
  [13, 4],
  [16, 8],
  [18, 8],
]);
const BIG_TIFF = 43;
/** A RAW file has a few: its previews and the sensor's data. */
const MAX_CHILDREN = 8;

/** The directory at `offset`, or else the first, of the TIFF structure that starts at `base`. */
function directoryOf(read: ReadBytes, base: number, offset?: number) {
  const isLittle = nameAt(read, base, 2) === 'II';
  const whole = (bytes: Buffer, at: number, size: number): number => {
    if (size === 8) return Number(isLittle ? bytes.readBigUInt64LE(at) : bytes.readBigUInt64BE(at));
    return isLittle ? bytes.readUIntLE(at, size) : bytes.readUIntBE(at, size);
  };
  const head = read(base, 16);
  const [word, countBytes] = whole(head, 2, 2) === BIG_TIFF ? [8, 8] : [4, 2];
  const start = base + (offset ?? whole(head, word, word));
  const entryBytes = 4 + 2 * word;
  const entries = read(start + countBytes, whole(read(start, countBytes), 0, countBytes) * entryBytes);

  function find(tag: number): { bytes: Buffer; size: number } | undefined {
    for (let at = 0; at + entryBytes <= entries.length; at += entryBytes) {
      if (whole(entries, at, 2) !== tag) continue;
      const size = TYPE_BYTES.get(whole(entries, at + 2, 2)) ?? 1;
      const length = size * whole(entries, at + 4, word);
      const value = at + 4 + word;
      const bytes =
        length <= word
          ? entries.subarray(value, value + length)
          : read(base + whole(entries, value, word), length);
      return { bytes, size };
    }
    return undefined;
  }
  return {
    bytes: (tag: number) => find(tag)?.bytes,
    number(tag: number, index = 0): number {
      const found = find(tag);
      return found && index * found.size < found.bytes.length
        ? whole(found.bytes, index * found.size, found.size)
        : 0;
    },
  };
}

/** Notes the texts of the EXIF block at `at`, and tells whether it has one of the orientations 5 to 8. */
export function readExif(read: ReadBytes, at: number, contents: Contents): boolean {
  try {
    const directory = directoryOf(read, nameAt(read, at) === 'Exif' ? at + 6 : at);
    for (const [name, tag] of TEXT_TAGS) {
      const bytes = directory.bytes(tag);
      if (bytes) contents.exif = { [name]: bytes, ...contents.exif };
    }
    const orientation = directory.number(TAGS.orientation);
    return orientation >= 5 && orientation <= 8;
  } catch {
    // A damaged block must not cost the metadata that follows it.
    return false;
  }
}

/** A RAW file's first directory is often a thumbnail, so the size is that of the largest picture in it. */
export function readTiff(read: ReadBytes, contents: Contents): void {
  const first = directoryOf(read, 0);
  contents.isTurned = readExif(read, 0, contents);
  const xmp = first.bytes(TAGS.xmp);
  if (xmp) contents.xmp.push(xmp);
  contents.iptc = first.bytes(TAGS.iptc) ?? first.bytes(TAGS.photoshop);
  let directory = first;
  for (let child = 0; child <= MAX_CHILDREN; child++) {
    const width = directory.number(TAGS.width);
    if (width > (contents.size?.[0] ?? 0)) contents.size = [width, directory.number(TAGS.height)];
    const offset = first.number(TAGS.children, child);
    if (offset === 0) return;
    directory = directoryOf(read, 0, offset);
  }
}
