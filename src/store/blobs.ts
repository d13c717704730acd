// The worker thread imports this file, so it must not load lmdb.
import { hash } from 'node:crypto';
import { closeSync, ftruncateSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { storePlaces } from './location';
import { makeDirectory } from './make-directory';
import { decodeInPlace, encodeParts } from './values';

/** A large cached value in a file of its own, which any thread can read without native code. */
export interface Blob<V> {
  /** Absent if it is missing or damaged. Its typed arrays are views of one buffer, and are not copied. */
  get(): V | undefined;
  /** False if it could not be written. Readers see the old value or the new one, whole. */
  put(value: V): boolean;
}

const CHECKSUM_BYTES = 4;

export const blobPath = (store: string | undefined, key: unknown[]) =>
  join(storePlaces(store).blobs, hash('sha256', JSON.stringify(key)).slice(0, 32));

export function blobAt<V>(store: string | undefined, key: unknown[]): Blob<V> {
  const path = blobPath(store, key);
  return {
    get() {
      try {
        const bytes = readFileSync(path);
        const body = bytes.subarray(0, -CHECKSUM_BYTES);
        return crc32(body) === bytes.readUInt32LE(body.length) ? (decodeInPlace(body) as V) : undefined;
      } catch {
        return undefined;
      }
    },
    put(value) {
      const parts = encodeParts(value).filter(({ length }) => length > 0);
      const checksum = Buffer.alloc(CHECKSUM_BYTES);
      checksum.writeUInt32LE(parts.reduce((sum, part) => crc32(part, sum), 0));
      // Writers that meet share this name, so a kill leaves one stray file at most. The checksum shows a mixture.
      const temporary = `${path}.draft`;
      try {
        makeDirectory(dirname(path), 0o700);
        const file = openSync(temporary, 'w');
        try {
          for (const part of [...parts, checksum]) writeFileSync(file, part);
        } catch (error) {
          ftruncateSync(file);
          throw error;
        } finally {
          closeSync(file);
        }
        renameSync(temporary, path);
        return true;
      } catch {
        return false;
      }
    },
  };
}
