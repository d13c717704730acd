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
const USER = process.geteuid?.();
/** Windows cannot replace a file while a virus scanner or a thumbnailer has it open, which is not for long. */
const BUSY_CODES = ['EPERM', 'EBUSY', 'EACCES'];
const BUSY_WAITS_MS = [20, 40, 80, 160, 320];

/** Undefined where there is no file. Throws if its folder is gone too, as on a drive that is not mounted. */
export function statEntry(path: string): fs.Stats | undefined {
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  if (!stats) fs.accessSync(dirname(path));
  return stats;
}

export function holds(path: string, stats: fs.Stats | undefined, bytes: Uint8Array | undefined): boolean {
  if (!stats || !bytes) return !stats && !bytes;
  return stats.isFile() && stats.size === bytes.length && readWhole(path, stats.size).equals(bytes);
}

export function permissionsOf({ mode, uid, gid }: Permissions): Permissions {
  return { mode: mode & PERMISSION_BITS, uid, gid };
}

/** How a file stood just before it was read, which spares reading it again to see that it is the same. */
export type Sighting = Pick<fs.Stats, 'ino' | 'size' | 'mtimeMs' | 'ctimeMs' | 'mode' | 'uid' | 'gid'>;

/** A batch keeps one for each file, and whole `Stats`, with their four dates, slow the garbage collector. */
export function sightingOf({ ino, size, mtimeMs, ctimeMs, mode, uid, gid }: fs.Stats): Sighting {
  return { ino, size, mtimeMs, ctimeMs, mode, uid, gid };
}

/** With the size known, `readFileSync` would only ask for it again. */
export function readWhole(path: string, size: number): Buffer {
  const bytes = Buffer.allocUnsafe(size + 1);
  const descriptor = fs.openSync(path, 'r');
  try {
    if (fs.readSync(descriptor, bytes, 0, size + 1, 0) === size) return bytes.subarray(0, size);
    return fs.readFileSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** A rename asks only the folder, and the system lets root write anything. */
export function checkWritable(path: string, stats: Sighting | undefined): void {
  if (!stats) return;
  if (!(stats.mode & OWNER_MAY_WRITE)) throw new Error('The file is read-only.');
  if (stats.uid !== USER) fs.accessSync(path, fs.constants.W_OK);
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
  { seen, permissions }: { seen?: Sighting; permissions?: Permissions },
): void {
  const stats = seen ?? statHolding(path, from);
  checkWritable(path, stats);
  try {
    if (to) writeNewFile(temporary, to, stats ? permissionsOf(stats) : permissions);
    patiently(() => {
      if (!isUntouched(stats, statEntry(path))) throw new StaleError();
      if (to) fs.renameSync(temporary, path);
      else fs.unlinkSync(path);
    });
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    // Replacing one name of a hard link is enough to touch the others, so the bytes decide.
    if (seen && error instanceof StaleError) replaceFile(path, from, to, temporary, { permissions });
    else throw error;
  }
}

function patiently(step: () => void): void {
  for (const milliseconds of process.platform === 'win32' ? BUSY_WAITS_MS : []) {
    try {
      step();
      return;
    } catch (error) {
      if (!BUSY_CODES.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
    }
  }
  step();
}

function statHolding(path: string, bytes: Uint8Array | undefined): fs.Stats | undefined {
  const stats = statEntry(path);
  if (!holds(path, stats, bytes)) throw new StaleError();
  return stats;
}

function isUntouched(before: Sighting | undefined, now: Sighting | undefined): boolean {
  return (
    before?.ino === now?.ino &&
    before?.size === now?.size &&
    before?.mtimeMs === now?.mtimeMs &&
    before?.ctimeMs === now?.ctimeMs
  );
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
