import fs from 'node:fs';
import { dirname } from 'node:path';
import { givePermissions, type Permissions, permissionsAt } from './permissions';

/**
 * write-file-atomic does not fit here: it picks temporary names that a later run cannot know to
 * clear, cannot check the file once more before the rename, and passes over a change of owner.
 */

/** What is on disk is not what the change was computed from. */
export class StaleError extends Error {}

const OWNER_MAY_WRITE = 0o200;
const PRIVATE = 0o600;
/** From this size on the journal keeps no whole copy of a file. Below it, a patch would cost more than it saves. */
export const LARGE_BYTES = 64 * 1024;
const MOST_FLUSHED = 32;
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

function holds(path: string, stats: fs.Stats | undefined, bytes: Uint8Array | undefined): boolean {
  if (!stats || !bytes) return !stats && !bytes;
  return stats.isFile() && stats.size === bytes.length && readWhole(path, stats.size).equals(bytes);
}

/** How a file stood just before it was read, which spares reading it again to see that it is the same. */
export type FileStats = Pick<fs.Stats, 'ino' | 'size' | 'mtimeMs' | 'ctimeMs' | 'mode' | 'uid' | 'gid'>;

/** A batch keeps one for each file, and whole `Stats`, with their four dates, slow the garbage collector. */
export function fileStatsOf({ ino, size, mtimeMs, ctimeMs, mode, uid, gid }: fs.Stats): FileStats {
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
export function checkWritable(path: string, stats: FileStats | undefined): void {
  if (!stats) return;
  if (!(stats.mode & OWNER_MAY_WRITE)) throw new Error('The file is read-only.');
  if (stats.uid !== USER) fs.accessSync(path, fs.constants.W_OK);
}

/**
 * Takes a file from `from` to `to` in one step, or throws and leaves it. Absent bytes mean no file.
 * A file that exists keeps its permissions; one that does not gets `permissions`. Where a new file could
 * not have them all, as with a colleague's caption, the old one is overwritten instead.
 */
export function replaceFile(
  path: string,
  from: Uint8Array | undefined,
  to: Uint8Array | undefined,
  temporary: string,
  { seen, permissions }: { seen?: FileStats; permissions?: Permissions },
): void {
  const stats = seen ?? statHolding(path, from);
  checkWritable(path, stats);
  try {
    const wanted = to && stats ? permissionsAt(path, stats) : permissions;
    let inPlace = false;
    if (to && !writeNewFile(temporary, to, wanted, stats)) {
      fs.unlinkSync(temporary);
      // Overwriting one name of a hard link would change the others too.
      inPlace = statEntry(path)?.nlink === 1;
      if (!inPlace) writeNewFile(temporary, to, wanted);
    }
    patiently(() => {
      if (!isUntouched(stats, statEntry(path))) throw new StaleError();
      if (inPlace && from && to) overwrite(path, from, to);
      else if (to) fs.renameSync(temporary, path);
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

function isUntouched(before: FileStats | undefined, now: FileStats | undefined): boolean {
  return (
    before?.ino === now?.ino &&
    before?.size === now?.size &&
    before?.mtimeMs === now?.mtimeMs &&
    before?.ctimeMs === now?.ctimeMs
  );
}

/** False, with nothing written in it, if the file cannot have all the permissions of one that it replaces. */
function writeNewFile(path: string, bytes: Uint8Array, permissions?: Permissions, replaced?: FileStats) {
  // Private at first, since it inherits the folder's default access list.
  const descriptor = fs.openSync(path, 'wx', permissions && PRIVATE);
  try {
    if (permissions && !givePermissions(path, descriptor, permissions) && replaced) return false;
    fs.writeFileSync(descriptor, bytes);
    flush(descriptor, Math.max(bytes.length, replaced?.size ?? 0));
    return true;
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Keeps the owner and all else that belongs to the file. A failure puts the old bytes back. */
function overwrite(path: string, from: Uint8Array, to: Uint8Array): void {
  const descriptor = fs.openSync(path, 'r+');
  const put = (bytes: Uint8Array) => {
    for (let at = 0; at < bytes.length; ) at += fs.writeSync(descriptor, bytes, at, bytes.length - at, at);
    fs.ftruncateSync(descriptor, bytes.length);
    flush(descriptor, bytes.length);
  };
  // The journal has only a patch of a large file, which is of no use if a kill leaves it half written.
  const backup = from.length >= LARGE_BYTES && `${path}.${Date.now()}.backup`;
  try {
    if (backup) fs.writeFileSync(backup, from, { flag: 'wx', mode: PRIVATE, flush: true });
    try {
      put(to);
    } catch (error) {
      put(from);
      throw error;
    }
  } finally {
    fs.closeSync(descriptor);
    if (backup && holdsEither(path, from, to)) fs.rmSync(backup, { force: true });
  }
}

const holdsEither = (path: string, ...versions: Uint8Array[]) =>
  versions.some((bytes) => holds(path, statEntry(path), bytes));

let flushesAll = true;

/** Waiting for the disk takes milliseconds a file, so a large batch leaves its small files to the journal. */
export function writingFiles(count: number, write: () => void): void {
  flushesAll = count <= MOST_FLUSHED;
  try {
    write();
  } finally {
    flushesAll = true;
  }
}

function flush(descriptor: number, size: number): void {
  try {
    if (flushesAll || size >= LARGE_BYTES) fs.fsyncSync(descriptor);
  } catch (error) {
    // Some network and virtual drives have no such call.
    if (!['EINVAL', 'ENOTSUP', 'ENOSYS', 'EISDIR'].includes((error as NodeJS.ErrnoException).code ?? ''))
      throw error;
  }
}
