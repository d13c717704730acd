import fs from 'node:fs';
import { dirname } from 'node:path';

/**
 * write-file-atomic does not fit here: it picks temporary names that a later run cannot know to
 * clear, cannot check the file once more before the rename, and passes over a change of owner.
 */

export interface Permissions {
  mode: number;
  uid: number;
  gid: number;
}

/** What is on disk is not what the change was computed from. */
export class StaleError extends Error {}

const OWNER_MAY_WRITE = 0o200;
const PERMISSION_BITS = 0o7777;

/** Undefined where there is no file. Throws if its folder is gone too, as on a drive that is not mounted. */
export function statEntry(path: string): fs.Stats | undefined {
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  if (!stats) fs.accessSync(dirname(path));
  return stats;
}

export function holds(path: string, stats: fs.Stats | undefined, bytes: Uint8Array | undefined): boolean {
  if (!stats || !bytes) return !stats && !bytes;
  return stats.isFile() && stats.size === bytes.length && fs.readFileSync(path).equals(bytes);
}

export function permissionsOf({ mode, uid, gid }: fs.Stats): Permissions {
  return { mode: mode & PERMISSION_BITS, uid, gid };
}

/**
 * Takes a file from `from` to `to` in one step, or throws and leaves it. Absent bytes mean no file.
 * A file that exists keeps its permissions; one that does not gets `permissions`.
 */
export function replaceFile(
  path: string,
  from: Uint8Array | undefined,
  to: Uint8Array | undefined,
  temporary: string,
  permissions?: Permissions,
): void {
  const stats = statEntry(path);
  if (!holds(path, stats, from)) throw new StaleError();
  if (stats) {
    // A rename asks only the folder, and the system lets root write anything.
    if (!(stats.mode & OWNER_MAY_WRITE)) throw new Error('The file is read-only.');
    if (stats.uid !== process.geteuid?.()) fs.accessSync(path, fs.constants.W_OK);
  }
  if (!to) {
    fs.unlinkSync(path);
    return;
  }
  try {
    writeNewFile(temporary, to, stats ? permissionsOf(stats) : permissions);
    if (!isUntouched(stats, statEntry(path))) throw new StaleError();
    fs.renameSync(temporary, path);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

function isUntouched(before: fs.Stats | undefined, now: fs.Stats | undefined): boolean {
  return before?.ino === now?.ino && before?.size === now?.size && before?.mtimeMs === now?.mtimeMs;
}

function writeNewFile(path: string, bytes: Uint8Array, permissions: Permissions | undefined): void {
  const descriptor = fs.openSync(path, 'wx', permissions?.mode);
  try {
    if (permissions) {
      const { mode, uid, gid } = permissions;
      const made = permissionsOf(fs.fstatSync(descriptor));
      if (made.uid !== uid || made.gid !== gid) fs.fchownSync(descriptor, uid, gid);
      if (made.mode !== mode) fs.fchmodSync(descriptor, mode);
    }
    fs.writeFileSync(descriptor, bytes);
  } finally {
    fs.closeSync(descriptor);
  }
}
