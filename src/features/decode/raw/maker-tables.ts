/** The RAW formats that are not built on TIFF each list their previews in a table of their own. */

import type { ByteRange, FileParts } from './parts';

/** A CR3 file has five or six boxes at its top, and the other tables are as short. */
const MAX_ENTRIES = 16;

async function entriesAt(file: FileParts, at: number, count: number, bytes: number): Promise<Buffer[]> {
  const table = await file.read(at, Math.min(count, MAX_ENTRIES) * bytes);
  return Array.from({ length: Math.floor(table.length / bytes) }, (_, place) =>
    table.subarray(place * bytes),
  );
}

/** Little-endian, and 0 past the file's end. */
async function numberAt(file: FileParts, at: number, bytes = 4): Promise<number> {
  const [entry] = await entriesAt(file, at, 1, bytes);
  return entry?.readUIntLE(0, bytes) ?? 0;
}

const RAF_POINTER = 84;

async function inRaf(file: FileParts): Promise<ByteRange[]> {
  const pointers = await entriesAt(file, RAF_POINTER, 1, 8);
  return pointers.map((pointer) => ({ start: pointer.readUInt32BE(0), length: pointer.readUInt32BE(4) }));
}

/** The media data begins with the largest preview. */
async function inCr3(file: FileParts): Promise<ByteRange[]> {
  for (let at = 0, count = 0; count < MAX_ENTRIES; count++) {
    const [box] = await entriesAt(file, at, 1, 16);
    if (!box) break;
    const isLong = box.readUInt32BE(0) === 1;
    if (box.toString('latin1', 4, 8) === 'mdat') return [{ start: at + (isLong ? 16 : 8), length: 0 }];
    at += isLong ? Number(box.readBigUInt64BE(8)) : box.readUInt32BE(0);
  }
  return [];
}

/** The last four bytes point to the table. Offsets count from the end of the header. */
async function inCrw(file: FileParts): Promise<ByteRange[]> {
  const base = await numberAt(file, 2);
  const table = base + (await numberAt(file, file.size - 4));
  const entries = await entriesAt(file, table + 2, await numberAt(file, table, 2), 10);
  return entries.map((entry) => ({ start: base + entry.readUInt32LE(6), length: entry.readUInt32LE(2) }));
}

const X3F_PICTURE_HEADER_BYTES = 28;

/** The last four bytes point to the table. */
async function inX3f(file: FileParts): Promise<ByteRange[]> {
  const table = await numberAt(file, file.size - 4);
  const entries = await entriesAt(file, table + 12, await numberAt(file, table + 8), 12);
  return entries.map((entry) => ({
    start: entry.readUInt32LE(0) + X3F_PICTURE_HEADER_BYTES,
    length: entry.readUInt32LE(4) - X3F_PICTURE_HEADER_BYTES,
  }));
}

const TABLES: [opening: RegExp, read: (file: FileParts) => Promise<ByteRange[]>][] = [
  [/^FUJIFILM/, inRaf],
  [/^.{4}ftypcrx /s, inCr3],
  [/^.{6}HEAPCCDR/s, inCrw],
  [/^FOVb/, inX3f],
];

/** Where a preview may begin. Undefined for any other format. */
export const previewsInMakerTable = (file: FileParts, head: string) =>
  TABLES.find(([opening]) => opening.test(head))?.[1](file);
