import fs from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';

/** A name with no empty, `.` or `..` part, in either system's slashes. */
const PLAIN_NAME = /^(?!(?:.*[\\/])?\.{0,2}(?:[\\/]|$))/s;

/** The way from a folder to a path, with `/`. To another drive, it is the path itself. */
export function routeTo(folder: string, path: string): string {
  const rest = path[folder.length] === sep && path.startsWith(folder) ? path.slice(folder.length + 1) : '';
  // `relative` resolves both paths afresh, which a batch of 100,000 would feel.
  return (PLAIN_NAME.test(rest) ? rest : relative(folder, path)).replaceAll(sep, '/');
}

/** A path's name inside a folder, with `/`: '' for the folder itself, and undefined if it lies elsewhere. */
export function nameIn(folder: string, path: string): string | undefined {
  const name = routeTo(folder, path);
  return name === '..' || name.startsWith('../') || isAbsolute(name) ? undefined : name;
}

/** Whether two paths are the same, or one lies inside the other. */
export const overlap = (a: string, b: string) => a === b || (nameIn(a, b) ?? nameIn(b, a)) !== undefined;

/** Follows every link. The system's own call also gives the stored spelling, but some Windows drives lack it. */
export function realPath(path: string): string {
  try {
    return fs.realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EISDIR') throw error;
    return fs.realpathSync(path);
  }
}

/** Follows the links in that part of a path which exists. */
export const realPathOf = (path: string): string =>
  fs.existsSync(path) || dirname(path) === path
    ? realPath(path)
    : join(realPathOf(dirname(path)), basename(path));

export const LEADS_OUT =
  'A symbolic link leads out of the folder here, and is not followed unless the folder is trusted.';

export const LINK_NOT_FOLLOWED =
  'A symbolic link leads to this file outside the folder, so it is neither read nor written. If you trust such ' +
  'links, allow them with the quick fix in the Problems view, or with "captionwalk rules <folder> --follow-links".';

/** Whether a path that is named inside a folder really lies elsewhere. */
export const leadsOut = (folder: string, path: string) =>
  nameIn(folder, path) !== undefined && nameIn(realPathOf(folder), realPathOf(path)) === undefined;
