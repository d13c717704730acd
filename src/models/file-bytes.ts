/** Weights can be larger than the memory that is free, so their files are read a piece at a time. */
import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync, statSync } from 'node:fs';

/** What a file and a `Uint8Array` have in common. */
export interface ByteSource {
  length: number;
  subarray(start: number, end?: number): Uint8Array;
}

const PIECE_BYTES = 2 ** 22;

export function fileBytes(path: string): ByteSource {
  const length = statSync(path).size;
  return {
    length,
    subarray(start, end = length) {
      const bytes = Buffer.allocUnsafeSlow(end - start);
      const file = openSync(path, 'r');
      try {
        return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
      } finally {
        closeSync(file);
      }
    },
  };
}

export function sha256Of(path: string): string {
  const [file, hash] = [fileBytes(path), createHash('sha256')];
  for (let start = 0; start < file.length; start += PIECE_BYTES)
    hash.update(file.subarray(start, start + PIECE_BYTES));
  return hash.digest('hex');
}
