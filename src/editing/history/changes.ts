/** The changes to files that the journal stores, with large files kept as patches. */

import { hash } from 'node:crypto';
import fs from 'node:fs';
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import { type FileStats, LARGE_BYTES, replaceFile, StaleError, statEntry } from '../files/atomic-file';
import { linkFromAnywhere, moveFile } from '../files/move-file';
import type { Permissions } from '../files/permissions';
import { changedRows } from './rows';

/** What it takes to get a large file's old bytes back from its new ones. */
interface Patch {
  beforeHash: string;
  afterHash: string;
  /** How many bytes at the start and at the end are the same in both. */
  head: number;
  tail: number;
  /** The old bytes between them, deflated. */
  middle: Uint8Array;
}

const BLOCK_BYTES = 4096;

export const hashOf = (bytes: Uint8Array) => hash('sha256', bytes, 'base64');

function patchBetween(before: Uint8Array, after: Uint8Array): Patch {
  const shorter = Math.min(before.length, after.length);
  const sameBlocks = (limit: number, blockAt: (bytes: Uint8Array, offset: number) => Uint8Array) => {
    let same = 0;
    while (same + BLOCK_BYTES <= limit && Buffer.compare(blockAt(before, same), blockAt(after, same)) === 0) {
      same += BLOCK_BYTES;
    }
    return same;
  };
  const head = sameBlocks(shorter, (bytes, offset) => bytes.subarray(offset, offset + BLOCK_BYTES));
  const tail = sameBlocks(shorter - head, (bytes, offset) =>
    bytes.subarray(bytes.length - offset - BLOCK_BYTES, bytes.length - offset),
  );
  const middle = deflateRawSync(before.subarray(head, before.length - tail), {
    level: constants.Z_BEST_SPEED,
  });
  return { beforeHash: hashOf(before), afterHash: hashOf(after), head, tail, middle };
}

export function bytesBefore({ head, tail, middle }: Patch, after: Uint8Array): Uint8Array {
  return Buffer.concat([
    after.subarray(0, head),
    inflateRawSync(middle),
    after.subarray(after.length - tail),
  ]);
}

/** An item and its caption file, both absolute. */
export interface ChangeSubject {
  file: string;
  path: string;
}

/** What an item is known by under another name: when it was last changed, and its hash. */
export interface Identity {
  modified: number;
  content?: string;
}

interface Common {
  /** Absolute, with no link among its folders. */
  path: string;
  /** The items that the change is for, as the user's folder names them. */
  subjects: ChangeSubject[];
  /** The same with linked folders resolved, where that differs: `undo` may come from either side. */
  resolvedSubjects?: ChangeSubject[];
  /** The identity of the item, if the change is for just one. */
  item?: Identity;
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

/** An edit of a text that was unsaved, and that may have been saved since. The texts are in UTF-8. */
interface Buffered extends Common {
  kind: 'buffer';
  before: Uint8Array;
  after: Uint8Array;
  /** The `savedVersion` of the file beneath the text. */
  saved?: string;
}

interface LinkChange<Kind> extends Common {
  kind: Kind;
  target: string;
}

/** Moves the file at `path`. */
interface Moved extends Common {
  kind: 'move';
  to: string;
  /** The link's target as it is written, if the file is a symbolic link. */
  link?: string;
  /** The target to write at `to`, if that is not the absolute one. */
  linkThere?: string;
}

/** A write to a large file, as the journal keeps it. */
interface Patched extends Common, Patch {
  kind: 'patch';
  /** Of a table: see `changedRows`. */
  rows?: Uint8Array;
}

/** The making of a large file, as the journal keeps it. */
interface Made extends Common {
  kind: 'make';
  afterHash: string;
}

/** The journal stores these as they are: add kinds and optional fields, but change none. */
export type FileChange =
  Write | Buffered | LinkChange<'make-link'> | LinkChange<'remove-link'> | Moved | Patched | Made;

export const pathsOf = (change: FileChange) =>
  change.kind === 'move' ? [change.path, change.to] : [change.path];

export interface Planned {
  change: Write | Buffered | LinkChange<'remove-link'> | Moved;
  seen?: FileStats;
}

export function recordOf({ change }: Planned): FileChange {
  if (change.kind !== 'write') return change;
  const { before, after, ...common } = change;
  if (!after || (before ?? after).length < LARGE_BYTES) return change;
  if (!before) return { ...common, kind: 'make', afterHash: hashOf(after) };
  const patch = patchBetween(before, after);
  return { ...common, kind: 'patch', ...patch, rows: changedRows(change.path, before, after, patch) };
}

export const savedVersion = (stats?: FileStats) => (stats ? `${stats.size} ${stats.mtimeMs}` : '');

export function applyChange({ change, seen }: Planned, temporaryFor: (path: string) => string): void {
  // The editor puts that text in its buffer.
  if (change.kind === 'buffer') return;
  if (change.kind === 'write')
    replaceFile(change.path, change.before, change.after, temporaryFor(change.path), { seen });
  else if (change.kind === 'move')
    moveFile(change.path, change.to, temporaryFor(change.to), linkFromAnywhere(change));
  else if (linksTo(change.path, change.target)) fs.unlinkSync(change.path);
  else throw new StaleError();
}

export function linksTo(path: string, target: string): boolean {
  return statEntry(path)?.isSymbolicLink() === true && fs.readlinkSync(path) === target;
}
