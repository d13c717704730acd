import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { foldName, nameIn, realPathOf } from '../engine/standalone';

/**
 * The engine's name for a file that the user typed: relative to the folder, with `/`.
 * A path from the folder wins over one from the current directory, as a shell completes it.
 * One that names nothing inside the folder comes back as typed, for the engine to refuse.
 */
export function fileArgument(folder: string, typed: string): string {
  const slashed = typed.replaceAll('\\', '/');
  for (const spelling of new Set([typed, slashed, slashed.normalize('NFC'), slashed.normalize('NFD')])) {
    for (const path of [resolve(folder, spelling), resolve(spelling)]) {
      if (!existsSync(path)) continue;
      const file = nameIn(folder, path) ?? nameByLink(folder, path);
      if (file !== undefined) return file === '' ? '.' : asOnDisk(folder, file);
    }
  }
  return typed;
}

/** The folder and the file may be reached by different routes, as with /tmp on macOS. */
function nameByLink(folder: string, path: string): string | undefined {
  return nameIn(realPathOf(folder), join(realPathOf(dirname(path)), basename(path)));
}

/** Windows and macOS find `a.jpg` as `A.JPG` too, and give its own spelling in its real path. */
function asOnDisk(folder: string, file: string): string {
  const real = nameIn(realPathOf(folder), realPathOf(join(folder, file)));
  return real !== undefined && foldName(real) === foldName(file) ? real : file;
}
