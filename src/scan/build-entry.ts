import { isDeepStrictEqual } from 'node:util';
import { isCaptioned } from '../captions/caption';
import { type Appearance, type Entry, entryFrom, type Origin } from '../captions/entry';
import type { ItemFiles } from './item-files';
import { isDrawing } from './pairing/file-names';

/** What tables and documents, which serve many items, say of one item. */
export interface SharedCaptions {
  rows?: Origin[];
  shownIn?: Appearance[];
  /** A table or its directory marks it as a trainer's input. */
  isControl?: boolean;
}

const isPhoto = ({ kind }: Origin) => kind === 'xmp' || kind === 'embedded';

/**
 * Joins an item's own files, its rows and its documents. A drawing with no caption and no document is no item,
 * and nor is a control picture with no caption of its own.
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

/** The content and the keywords are compared first, since they differ most often and are quick to compare. */
export const isSameEntry = (a: Entry, b: Entry) =>
  a.content === b.content && areSame(a.keywords, b.keywords) && isDeepStrictEqual(a, b);

/** Whether an entry already has these rows and documents. It runs for every row of a table, so it must be quick. */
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
