// The worker thread imports this file, so it must not load lmdb.
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readdirSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { blobPath } from './blobs';
import { makeDirectory } from './make-directory';

/** One version of a text file. Each has a name of its own, since Windows cannot replace a file that is open. */
export interface TextVersion {
  id: string;
  checksum: number;
}

const CHECKED_AT_ONCE = 2 ** 18;

/** Entries that were read from a scan may outlive it, so a file is closed once nothing can read it. */
const unreachable = new FinalizationRegistry<number>(closeSync);

/** It stays readable when its file is deleted. */
export class OpenText {
  private readonly file: number;

  constructor(
    path: string,
    private readonly checksum: number,
  ) {
    this.file = openSync(path, 'r');
    unreachable.register(this, this.file);
  }

  /** From one byte up to another. */
  slice(start: number, end: number): string {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.toString('utf8', 0, readSync(this.file, bytes, 0, bytes.length, start));
  }

  /** Reads it all, to tell whether it is as it was written. */
  isSound(): boolean {
    const bytes = Buffer.allocUnsafe(CHECKED_AT_ONCE);
    for (let [at, sum] = [0, 0]; ; ) {
      const length = readSync(this.file, bytes, 0, bytes.length, at);
      if (length === 0) return sum === this.checksum;
      sum = crc32(bytes.subarray(0, length), sum);
      at += length;
    }
  }
}

/** A cached text of which little is ever read, and which therefore stays on disk and takes no memory. */
export class CachedText {
  private readonly stem: string;

  constructor(store: string | undefined, key: unknown[]) {
    this.stem = `${blobPath(store, key)}.`;
  }

  /** Absent if that version has gone. */
  open({ id, checksum }: TextVersion): OpenText | undefined {
    try {
      return new OpenText(this.stem + id, checksum);
    } catch {
      return undefined;
    }
  }

  /** Deletes the versions before it. Absent if it could not be written. */
  put(utf8: Uint8Array): TextVersion | undefined {
    const [id, directory] = [randomUUID(), dirname(this.stem)];
    try {
      makeDirectory(directory, 0o700);
      for (const name of readdirSync(directory))
        if (name.startsWith(basename(this.stem))) discard(join(directory, name));
      writeFileSync(this.stem + id, utf8);
      return { id, checksum: crc32(utf8) };
    } catch {
      discard(this.stem + id);
      return undefined;
    }
  }
}

function discard(path: string): void {
  try {
    rmSync(path);
  } catch {
    // It has gone already, or a sweep will take it.
  }
}
