import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/**
 * The engine's name for a file that the user typed: relative to the folder, with `/`.
 * A path from the folder wins over one from the current directory, as a shell completes it.
 * One that names nothing inside the folder comes back as typed, for the engine to refuse.
 */
export function fileArgument(folder: string, typed: string): string {
  for (const spelling of new Set([typed, typed.replaceAll('\\', '/')])) {
    for (const path of [resolve(folder, spelling), resolve(spelling)]) {
      if (!existsSync(path)) continue;
      const file = within(folder, path) ?? withinByLink(folder, path);
      if (file) return file;
    }
  }
  return typed;
}

function within(folder: string, path: string): string | undefined {
  const route = relative(folder, path) || '.';
  const steps = route.split(sep);
  return steps[0] === '..' || isAbsolute(route) ? undefined : steps.join('/');
}

/** The folder and the file may be reached by different routes, as with /tmp on macOS. */
function withinByLink(folder: string, path: string): string | undefined {
  if (!existsSync(folder)) return undefined;
  return within(realpathSync(folder), join(realpathSync(dirname(path)), basename(path)));
}
