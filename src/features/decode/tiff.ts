/** The fields of one TIFF directory that hold whole numbers, by tag. */
export type TiffDirectory = (tag: number) => number[] | undefined;

const SUB_DIRECTORIES = 330;
const ENTRY_BYTES = 12;
/** By field type: byte, short, long and directory. */
const VALUE_BYTES: Record<number, number | undefined> = { 1: 1, 3: 2, 4: 4, 13: 4 };
/** A camera writes under ten. */
const MAX_DIRECTORIES = 64;

/** The first directory, then all that it leads to. What points outside the bytes is left out. */
export function directoriesOf(tiff: Buffer): TiffDirectory[] {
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
