import { accessSync, constants, statSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path';

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The absolute path of the program that the user named, if it is there. A bare name is looked for in the
 * PATH's absolute directories alone: the system would also try the current one, which may be anybody's folder.
 */
export function findFfmpeg(named = 'ffmpeg'): string | undefined {
  const directories = (process.env.PATH ?? '').split(delimiter).map((entry) => entry.replaceAll('"', ''));
  const places =
    basename(named) === named
      ? directories.filter(isAbsolute).map((directory) => join(directory, named))
      : [resolve(named)];
  return places
    .flatMap((path) => (process.platform === 'win32' ? [`${path}.exe`, path] : path))
    .find(isProgram);
}
