import fs from 'node:fs';
import { dirname } from 'node:path';
import { holds, type Permissions, replaceFile, type Sighting, StaleError, statEntry } from './atomic-file';
import { linkFromAnywhere, moveBack, moveFile } from './move-file';
import { bytesBefore, hashOf, type Patch, patchBetween } from './patch';

/** An item and its caption file, both absolute. */
export interface Subject {
  file: string;
  path: string;
}

interface Common {
  /** Absolute, with no link among its folders. */
  path: string;
  /** Whom the change is for, as the user's folder names them. */
  subjects: Subject[];
  /** The same with linked folders resolved, where that differs: `undo` may come from either side. */
  resolvedSubjects?: Subject[];
  /** How many times an undo has failed for a reason that may pass. */
  failedUndos?: number;
  /** For an export: the real path of its folder, from which it is undone wherever it was written. */
  exportedFrom?: string;
}

/** Makes, replaces or removes a file: absent bytes mean no file. */
interface Write extends Common {
  kind: 'write';
  before?: Uint8Array;
  after?: Uint8Array;
  /** Of a removed file, for when it comes back. */
  permissions?: Permissions;
}

interface RemoveLink extends Common {
  kind: 'remove-link';
  target: string;
}

/** Moves the file at `path`. */
interface Moved extends Common {
  kind: 'move';
  to: string;
  /** What it says, if it is a symbolic link. */
  link?: string;
}

/** A write to a large file, as the journal keeps it. */
interface Patched extends Common, Patch {
  kind: 'patch';
}

/** The making of a large file, as the journal keeps it. */
interface Made extends Common {
  kind: 'make';
  afterHash: string;
}

/** The journal stores these as they are: add kinds and optional fields, but change none. */
export type Change = Write | RemoveLink | Moved | Patched | Made;

export const pathsOf = (change: Change) =>
  change.kind === 'move' ? [change.path, change.to] : [change.path];

/** A change that is yet to be made. */
export interface Planned {
  change: Write | RemoveLink | Moved;
  seen?: Sighting;
}

/** Below this, hashing and deflating would cost more time than the space is worth. */
const PATCH_FROM_BYTES = 64 * 1024;

export function recordOf({ change }: Planned): Change {
  if (change.kind !== 'write') return change;
  const { before, after, ...common } = change;
  if (!after || (before ?? after).length < PATCH_FROM_BYTES) return change;
  if (!before) return { ...common, kind: 'make', afterHash: hashOf(after) };
  return { ...common, kind: 'patch', ...patchBetween(before, after) };
}

export function applyChange({ change, seen }: Planned, temporaryFor: (path: string) => string): void {
  if (change.kind === 'write')
    replaceFile(change.path, change.before, change.after, temporaryFor(change.path), { seen });
  else if (change.kind === 'move')
    moveFile(change.path, change.to, temporaryFor(change.to), linkFromAnywhere(change));
  else if (linksTo(change.path, change.target)) fs.unlinkSync(change.path);
  else throw new StaleError();
}

/** False if there was nothing to do, as for a file that a killed batch never reached. */
export function revertChange(change: Change, temporary: string): boolean {
  const { path } = change;
  // People delete an export's directory when they are done with it.
  if (change.exportedFrom && !fs.existsSync(dirname(path))) return false;
  switch (change.kind) {
    case 'write':
      if (holds(path, statEntry(path), change.before)) return false;
      replaceFile(path, change.after, change.before, temporary, { permissions: change.permissions });
      return true;
    case 'patch': {
      if (!statEntry(path)?.isFile()) throw new StaleError();
      const bytes = fs.readFileSync(path);
      const hash = hashOf(bytes);
      if (hash === change.beforeHash) return false;
      if (hash !== change.afterHash) throw new StaleError();
      replaceFile(path, bytes, bytesBefore(change, bytes), temporary, {});
      return true;
    }
    case 'make': {
      const stats = statEntry(path);
      if (!stats) return false;
      const bytes = stats.isFile() && fs.readFileSync(path);
      if (!bytes || hashOf(bytes) !== change.afterHash) throw new StaleError();
      replaceFile(path, bytes, undefined, temporary, {});
      return true;
    }
    case 'move':
      return moveBack(change, temporary);
    case 'remove-link':
      if (linksTo(path, change.target)) return false;
      if (statEntry(path)) throw new StaleError();
      fs.symlinkSync(change.target, path, 'file');
      return true;
    default:
      throw new Error('A newer Captionwalk made this change. Update Captionwalk to undo it.');
  }
}

function linksTo(path: string, target: string): boolean {
  return statEntry(path)?.isSymbolicLink() === true && fs.readlinkSync(path) === target;
}
