import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';

/** The name of `path` inside `folder`, with `/`; undefined if it lies elsewhere. Both absolute and normal. */
export function nameInside(folder: string, path: string): string | undefined {
  const prefix = folder.endsWith(sep) ? folder : folder + sep;
  return path.startsWith(prefix) ? path.slice(prefix.length).replaceAll(sep, '/') : undefined;
}

export interface Location {
  /** The directory entry itself, with no link among its folders. */
  entry: string;
  /** Where the bytes are, or will be: `entry`, unless that is a symbolic link. */
  real: string;
  /** What the link says, if it is one. */
  link?: string;
}

/** Resolves the paths of one batch, asking about each directory once. */
export class Locator {
  private readonly directories = new Map<string, string>();

  entry(path: string): string {
    const directory = dirname(path);
    const real = this.directories.get(directory) ?? realpathSync.native(directory);
    this.directories.set(directory, real);
    return real === directory ? path : join(real, basename(path));
  }

  locate(path: string): Location {
    const entry = this.entry(path);
    if (!lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink()) return { entry, real: entry };
    const link = readlinkSync(entry);
    try {
      return { entry, real: realpathSync.native(entry), link };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
      // The target may be on a drive that is not mounted, where a new file would hide the real one.
      throw new Error(`The file is a symbolic link to ${link}, which does not exist.`);
    }
  }
}
