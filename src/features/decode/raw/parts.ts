import type { FileHandle } from 'node:fs/promises';

/** A file whose parts are read when they are asked for. */
export interface FileParts {
  size: number;
  /** Fewer bytes than asked for at the file's end. */
  read(at: number, length: number): Promise<Buffer>;
}

export interface ByteRange {
  start: number;
  length: number;
}

/** The least that is read. It holds a directory with its values, or the tables of a JPEG. */
export const PAGE_BYTES = 8192;
const PARTS_KEPT = 8;

export const partsOfBuffer = (bytes: Buffer): FileParts => ({
  size: bytes.length,
  read: async (at, length) => bytes.subarray(at, at + length),
});

export async function partsOfFile(file: FileHandle): Promise<FileParts> {
  const { size } = await file.stat();
  const kept: { start: number; bytes: Buffer }[] = [];
  async function load(start: number, length: number) {
    const buffer = Buffer.allocUnsafe(Math.min(Math.max(length, PAGE_BYTES), size - start));
    let filled = 0;
    // A network drive may answer a long read in pieces.
    for (let count = 1; count > 0 && filled < buffer.length; filled += count)
      count = (await file.read(buffer, filled, buffer.length - filled, start + filled)).bytesRead;
    const part = { start, bytes: buffer.subarray(0, filled) };
    if (kept.push(part) > PARTS_KEPT) kept.splice(1, 1);
    return part;
  }
  return {
    size,
    async read(at, length) {
      const end = Math.min(at + length, size);
      if (at >= end) return Buffer.alloc(0);
      const { start, bytes } =
        kept.find((part) => part.start <= at && end <= part.start + part.bytes.length) ??
        (await load(at, end - at));
      return bytes.subarray(at - start, end - start);
    },
  };
}

/** The parts of a file that lie in none of these ranges. */
export function gapsBetween(ranges: ByteRange[], size: number): ByteRange[] {
  const gaps: ByteRange[] = [];
  let at = 0;
  for (const { start, length } of [
    ...ranges.toSorted((a, b) => a.start - b.start),
    { start: size, length: 0 },
  ]) {
    if (at < Math.min(start, size)) gaps.push({ start: at, length: Math.min(start, size) - at });
    at = Math.max(at, start + length);
  }
  return gaps;
}
