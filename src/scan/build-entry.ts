import { isDeepStrictEqual } from 'node:util';
import { isCaptioned } from '../captions/caption';
import { type Appearance, type Entry, entryFrom, type Origin } from '../captions/entry';
import type { ItemFiles } from './item-files';
import { isDrawing } from './pairing/file-names';

/** What the files that items share say of one of them. */
export interface SharedCaptions {
  rows?: Origin[];
  shownIn?: Appearance[];
  /** A table or its directory marks it as a trainer's input. */
  isControl?: boolean;
}

const isPhoto = ({ kind }: Origin) => kind === 'xmp' || kind === 'embedded';

/**
 * Joins an item's own files, its rows and its documents. A drawing that nothing speaks of is no item, and nor is a
 * control picture with no caption of its own.
 */
export function buildEntry(own: ItemFiles, { rows, shownIn, isControl }: SharedCaptions): Entry | undefined {
  const { file, size, modified, content, origins: ours, stamp, family, ...other } = own;
  const origins = rows
    ? [...ours.filter((origin) => !isPhoto(origin)), ...rows, ...ours.filter(isPhoto)]
    : ours;
  if (origins.length === 0 && !shownIn && isDrawing(file)) return undefined;
  if (
    isControl &&
    !origins.some(({ kind, caption }) => kind === 'table' || (kind !== 'embedded' && isCaptioned(caption)))
  )
    return undefined;
  return entryFrom({ file, origins, size, modified, content }, shownIn ? { ...other, shownIn } : other);
}

/** What mostly differs, and is quick to compare, comes first. */
export const isSameEntry = (a: Entry, b: Entry) =>
  a.content === b.content && areSame(a.keywords, b.keywords) && isDeepStrictEqual(a, b);

/** Whether an entry is up to date with these. It is asked of every row when a table is read, so it is quick. */
export function isUpToDate(entry: Entry, { rows = [], shownIn, isControl }: SharedCaptions): boolean {
  const held = entry.origins.filter(({ kind }) => kind === 'table');
  return (
    !isControl &&
    held.length === rows.length &&
    held.every((row, place) => isSameRow(row, rows[place])) &&
    isDeepStrictEqual(entry.shownIn, shownIn)
  );
}

const isSameRow = (a: Origin, b: Origin) =>
  a.path === b.path &&
  a.name === b.name &&
  a.takesKeywords === b.takesKeywords &&
  a.caption.written === b.caption.written &&
  areSame(a.caption.keywords, b.caption.keywords) &&
  areSame(a.caption.sentences, b.caption.sentences) &&
  isDeepStrictEqual(a.caption.paths, b.caption.paths);

const areSame = (a: string[], b: string[]) =>
  a.length === b.length && a.every((each, place) => each === b[place]);
