import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Deletes the files of a directory whose names match, and that nobody has read or written for a while. */
export function sweep(directory: string, milliseconds: number, names = /./): void {
  try {
    for (const name of readdirSync(directory).filter((each) => names.test(each))) {
      const { atimeMs, mtimeMs } = statSync(join(directory, name));
      if (Date.now() - Math.max(atimeMs, mtimeMs) > milliseconds) rmSync(join(directory, name));
    }
  } catch {
    // There is no such directory, or another process is sweeping it. The next sweep will do.
  }
}
