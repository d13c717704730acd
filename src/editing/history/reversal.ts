import fs from 'node:fs';
import { dirname } from 'node:path';
import { decodeText, encodeText, encodingFor } from '../../captions/index';
import type { Direction } from '../../protocol/history';
import { isSettled } from '../../scan/pairing/family-stamp';
import { makeDirectory } from '../../store/make-directory';
import { fileStatsOf, readWhole, replaceFile, StaleError, statEntry } from '../files/atomic-file';
import type { UnsavedText } from '../files/locations';
import { linkFromAnywhere, moveBack, obstacleToReturn } from '../files/move-file';
import { permissionsAt } from '../files/permissions';
import { bytesBefore, type FileChange, hashOf, linksTo, recordOf, savedVersion } from './changes';
import { changedRows, withRowsReverted } from './rows';

/** How to take one change back, worked out from its file as it is now. */
export interface Reversal {
  /** The change that the reversal itself makes, for the opposite step to take back. */
  change: FileChange;
  /** Absent if only an unsaved text changes. */
  make?(temporary: string): void;
  buffer?: UnsavedText;
}

export interface RevertContext {
  direction: Direction;
  /** The files with unsaved changes, by real path, and their texts where the editor gave them. */
  unsaved: Map<string, { path: string; text?: string }>;
  force?: boolean;
  encoding?: string;
}

/** The file is not as the change left it. `text` is what it had before, if `force` can put that back. */
export class ChangedSince extends Error {
  constructor(
    readonly text?: string,
    message = 'The file has changed since that edit, so it was left as it is.',
  ) {
    super(message);
  }
}

type Of<Kind> = Extract<FileChange, { kind: Kind }>;

/** Undefined if there is nothing to do, as for a file that a killed batch never reached. Throws if it cannot be. */
export function reversalOf(change: FileChange, context: RevertContext): Reversal | undefined {
  const { path } = change;
  const { direction, unsaved } = context;
  if (change.kind === 'buffer' && unsaved.get(path)?.text !== undefined)
    return inBuffer(change, unsaved.get(path) as UnsavedText, context);
  if (unsaved.has(path) || (change.kind === 'move' && unsaved.has(change.to)))
    throw new Error(`The file has unsaved changes. Save or revert it, and ${direction} again.`);
  // People delete an export's directory when they are done with it.
  if (change.exportedFrom && !fs.existsSync(dirname(path))) {
    if (direction === 'undo') return undefined;
    makeDirectory(dirname(path));
  }
  switch (change.kind) {
    case 'write':
      return ofWrite(change, context);
    case 'buffer':
      return ofSavedBuffer(change, context);
    case 'patch':
    case 'make':
      return ofLargeFile(change, context);
    case 'move':
      return ofMove(change);
    case 'remove-link':
    case 'make-link':
      return ofLink(change);
    default:
      throw new Error(`A newer Captionwalk made this change. Update Captionwalk to ${direction} it.`);
  }
}

function look(path: string) {
  const stats = statEntry(path);
  if (stats && !stats.isFile()) throw new ChangedSince();
  return { stats, bytes: stats && readWhole(path, stats.size) };
}

const same = (a?: Uint8Array, b?: Uint8Array) => (a && b ? Buffer.compare(a, b) === 0 : a === b);

/** What a power cut leaves of a file that had not reached the disk. There is nothing in it to lose. */
const isBlank = (bytes?: Uint8Array) => bytes?.every((byte) => byte === 0) === true;

const textOf = (path: string, bytes: Uint8Array | undefined, { encoding }: RevertContext) =>
  bytes ? decodeText(bytes, encodingFor(path, encoding)) : '';

/** The fields that a change and its opposite share. */
const commonTo = ({ path, subjects, resolvedSubjects, exportedFrom, item }: FileChange) => ({
  path,
  subjects,
  ...(resolvedSubjects && { resolvedSubjects }),
  ...(exportedFrom && { exportedFrom }),
  ...(item && { item }),
});

/** Gives a file the bytes `wanted`. The opposite step will give it `kept`. */
function rewriting(
  change: FileChange,
  { stats, bytes }: ReturnType<typeof look>,
  wanted: Uint8Array | undefined,
  kept: Uint8Array | undefined = bytes,
): Reversal {
  const { path } = change;
  const seen = stats && isSettled(stats) ? fileStatsOf(stats) : undefined;
  const permissions = change.kind === 'write' ? change.permissions : undefined;
  const ofRemoved = stats && !wanted && { permissions: permissionsAt(path, stats) };
  return {
    change: recordOf({
      change: { kind: 'write', ...commonTo(change), before: kept, after: wanted, ...ofRemoved },
    }),
    make: (temporary) => replaceFile(path, bytes, wanted, temporary, { seen, permissions }),
  };
}

function ofWrite(change: Of<'write'>, context: RevertContext): Reversal | undefined {
  const { path, before, after } = change;
  const now = look(path);
  if (!now.bytes && !context.force && hasLostItem(change)) {
    const message = 'The item is no longer there. If it was renamed, give it its old name back.';
    throw new ChangedSince(textOf(path, before, context), message);
  }
  if (same(now.bytes, before)) return undefined;
  if (same(now.bytes, after) || (after && isBlank(now.bytes))) return rewriting(change, now, before, after);
  const rows = before && after && changedRows(path, before, after);
  const merged = rows && now.bytes && withRowsReverted(path, now.bytes, rows);
  if (merged || context.force) return rewriting(change, now, merged ?? before);
  throw new ChangedSince(textOf(path, before, context));
}

/** A change that was made for an item says which, so that it can be found under another name. */
const hasLostItem = ({ item, subjects }: FileChange) =>
  item !== undefined && !fs.existsSync(subjects[0].file);

function ofLargeFile(change: Of<'patch' | 'make'>, { force }: RevertContext): Reversal | undefined {
  const now = look(change.path);
  const { bytes } = now;
  const hash = bytes && hashOf(bytes);
  if (change.kind === 'make') {
    if (!bytes) return undefined;
    if (hash === change.afterHash || isBlank(bytes) || force) return rewriting(change, now, undefined);
    throw new ChangedSince('');
  }
  if (hash === change.beforeHash) return undefined;
  if (bytes && hash === change.afterHash) return rewriting(change, now, bytesBefore(change, bytes));
  const merged = bytes && change.rows && withRowsReverted(change.path, bytes, change.rows);
  if (merged) return rewriting(change, now, merged);
  throw new ChangedSince();
}

/** An unsaved text with the edit taken back. An editor may add or trim a last line end as it saves. */
function revertedText(change: Of<'buffer'>, text: string, { force }: RevertContext): string | undefined {
  const [before, after] = [change.before, change.after].map((bytes) => Buffer.from(bytes).toString());
  if (text === before) return undefined;
  if (text.trimEnd() === after.trimEnd()) return before;
  if (text.trimEnd() === before.trimEnd()) return undefined;
  const rows = changedRows(change.path, change.before, change.after);
  const merged = rows && withRowsReverted(change.path, Buffer.from(text), rows);
  if (merged) return Buffer.from(merged).toString();
  if (force) return before;
  throw new ChangedSince(before);
}

const betweenTexts = (change: FileChange, before: string, after: string): FileChange => ({
  kind: 'buffer',
  ...commonTo(change),
  before: Buffer.from(before),
  after: Buffer.from(after),
});

function inBuffer(change: Of<'buffer'>, { path, text }: UnsavedText, context: RevertContext) {
  const wanted = revertedText(change, text, context);
  if (wanted === undefined) return undefined;
  return { change: betweenTexts(change, text, wanted), buffer: { path, text: wanted } };
}

function ofSavedBuffer(change: Of<'buffer'>, context: RevertContext): Reversal | undefined {
  const { path } = change;
  const now = look(path);
  // The unsaved text was thrown away, and the edit with it.
  if (change.saved === savedVersion(now.stats)) return undefined;
  const isLost = isBlank(now.bytes) && now.bytes?.length !== change.after.length;
  const text = isLost ? Buffer.from(change.after).toString() : textOf(path, now.bytes, context);
  const wanted = revertedText(change, text, context);
  if (wanted === undefined) return undefined;
  const like = isLost ? undefined : now.bytes;
  const bytes = wanted ? encodeText(wanted, like, encodingFor(path, context.encoding)) : undefined;
  return { ...rewriting(change, now, bytes), change: betweenTexts(change, text, wanted) };
}

function ofMove(change: Of<'move'>): Reversal | undefined {
  const { path, to, link } = change;
  const obstacle = obstacleToReturn(change);
  if (obstacle) throw new Error(obstacle);
  if (statEntry(path) && !fs.lstatSync(to, { throwIfNoEntry: false })) return undefined;
  const links = link !== undefined && { link: change.linkThere ?? linkFromAnywhere(change), linkThere: link };
  return {
    change: { kind: 'move', ...commonTo(change), path: to, to: path, ...links },
    make: (temporary) => moveBack(change, temporary),
  };
}

function ofLink(change: Of<'remove-link' | 'make-link'>): Reversal | undefined {
  const { path, target } = change;
  const isThere = linksTo(path, target);
  if (!isThere && statEntry(path)) throw new ChangedSince();
  if (isThere === (change.kind === 'remove-link')) return undefined;
  return {
    change: { kind: isThere ? 'remove-link' : 'make-link', ...commonTo(change), target },
    make() {
      if (!isThere) fs.symlinkSync(target, path, 'file');
      else if (linksTo(path, target)) fs.unlinkSync(path);
      else throw new StaleError();
    },
  };
}
