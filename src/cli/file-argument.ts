import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { nameIn, realPathOf } from '../engine/paths';

/**
 * The engine's name for a file that the user typed: relative to the folder, with `/`.
 * A path from the folder wins over one from the current directory, as a shell completes it.
 * One that names nothing inside the folder comes back as typed, for the engine to refuse.
 */
export function fileArgument(folder: string, typed: string): string {
  for (const spelling of new Set([typed, typed.replaceAll('\\', '/')])) {
    for (const path of [resolve(folder, spelling), resolve(spelling)]) {
      if (!existsSync(path)) continue;
      const file = nameIn(folder, path) ?? nameByLink(folder, path);
      if (file !== undefined) return file || '.';
    }
  }
  return typed;
}

/** The folder and the file may be reached by different routes, as with /tmp on macOS. */
function nameByLink(folder: string, path: string): string | undefined {
  return nameIn(realPathOf(folder), join(realPathOf(dirname(path)), basename(path)));
}
