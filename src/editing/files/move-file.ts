import fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { statEntry } from './atomic-file';
import { givePermissions, permissionsAt } from './permissions';

const entryAt = (path: string) => fs.lstatSync(path, { throwIfNoEntry: false });

function checkFree(path: string): void {
  if (entryAt(path)) throw new Error(`There is already a file ${path}.`);
}

/** The copy is whole and on disk, under its name, before the original goes. */
function copyAcross(from: string, to: string, temporary: string): void {
  try {
    const stats = fs.statSync(from);
    fs.copyFileSync(from, temporary, fs.constants.COPYFILE_EXCL);
    fs.chmodSync(temporary, 0o600);
    fs.utimesSync(temporary, stats.atime, stats.mtime);
    const descriptor = fs.openSync(temporary, 'r+');
    try {
      givePermissions(temporary, descriptor, permissionsAt(from, stats));
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    checkFree(to);
    fs.renameSync(temporary, to);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** Never overwrites. A symbolic link is made anew, to say `link`. `temporary` lies beside `to`. */
export function moveFile(from: string, to: string, temporary: string, link?: string): void {
  checkFree(to);
  if (link !== undefined) fs.symlinkSync(link, to, 'file');
  else {
    try {
      fs.renameSync(from, to);
      return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
      copyAcross(from, to, temporary);
    }
  }
  try {
    fs.unlinkSync(from);
  } catch (error) {
    if (entryAt(from)) fs.unlinkSync(to);
    throw error;
  }
}

interface FileMove {
  path: string;
  to: string;
  link?: string;
}

/** What a link must say to lead to the same file from elsewhere. */
export const linkFromAnywhere = ({ path, link }: FileMove) => link && resolve(dirname(path), link);

/** Whether another file has taken the place that one was moved from. A kill may have left the same one in both. */
function isDisplaced(moved: FileMove): boolean {
  const { path, to, link } = moved;
  try {
    const [here, there] = [entryAt(path), entryAt(to)];
    if (!here || !there) return false;
    if (link !== undefined) return !here.isSymbolicLink() || fs.readlinkSync(path) !== link;
    return !here.isFile() || here.size !== there.size || !fs.readFileSync(path).equals(fs.readFileSync(to));
  } catch {
    return true;
  }
}

export function obstacleToReturn(moved: FileMove): string | undefined {
  const { path, to, link } = moved;
  if (isDisplaced(moved)) return `Another file is now at ${path}. Move it away, and undo again.`;
  const isLost = link === undefined && !fs.existsSync(path) && !fs.existsSync(to);
  return isLost ? `The file is no longer at ${to}.` : undefined;
}

export function moveBack(moved: FileMove, temporary: string): void {
  const { path, to, link } = moved;
  const isHere = statEntry(path) !== undefined;
  if (isHere && !entryAt(to)) return;
  if (isHere && !isDisplaced(moved)) fs.unlinkSync(to);
  else moveFile(to, path, temporary, link);
}
