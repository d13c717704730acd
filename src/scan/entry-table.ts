/** Builds a catalogue's entries, compares them, and holds them. */

import { isDeepStrictEqual } from 'node:util';
import { isCaptioned } from '../captions/caption';
import { type Appearance, type Entry, entryFrom, type Origin, problemsOf } from '../captions/entry';
import type { Family } from './folder-tree';
import type { ItemFiles } from './item-files';
import { mayHaveOutputs } from './outputs/outputs';
import { stampOfFamily } from './pairing/family-stamp';
import { isDrawing } from './pairing/file-names';
import { NO_SCAN, type ScanCache } from './scan-cache';
import { childOf } from './scope';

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

/** A map whose values may be mere numbers of rows, each made into its value when it is asked for. */
class RowMap<Value extends object> implements ReadonlyMap<string, Value> {
  private readonly held = new Map<string, Value | number>();

  constructor(private readonly valueAt: (row: number) => Value) {}

  get size(): number {
    return this.held.size;
  }

  has(key: string): boolean {
    return this.held.has(key);
  }

  get(key: string): Value | undefined {
    const held = this.held.get(key);
    return typeof held === 'number' ? this.valueAt(held) : held;
  }

  rowOf(key: string): number | undefined {
    const held = this.held.get(key);
    return typeof held === 'number' ? held : undefined;
  }

  set(key: string, value: Value | number): void {
    this.held.set(key, value);
  }

  delete(key: string): boolean {
    return this.held.delete(key);
  }

  keys(): MapIterator<string> {
    return this.held.keys();
  }

  *values(): MapIterator<Value> {
    for (const held of this.held.values()) yield typeof held === 'number' ? this.valueAt(held) : held;
  }

  *entries(): MapIterator<[string, Value]> {
    for (const [key, held] of this.held) yield [key, typeof held === 'number' ? this.valueAt(held) : held];
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  forEach(visit: (value: Value, key: string, map: this) => void): void {
    for (const [key, value] of this) visit(value, key, this);
  }
}

/** A catalogue's items. Those that have not changed since the cached scan are kept only as its row numbers. */
export class EntryTable {
  readonly entries = new RowMap((row) => this.scan.entryAt(row));
  /** Of media files. Also of the drawings that are not items, since a document may come to show them. */
  readonly media = new RowMap((row) => this.scan.ownAt(row));
  scan = NO_SCAN;
  /** How many items have changed since the scan was cached. */
  private drift = 0;

  constructor(
    private readonly folder: string,
    private readonly memory?: ScanCache,
  ) {}

  /** Takes the remembered entries, unless they fail a test of one that has vectors. `media` is left to `check`. */
  recall(stillHasVectors: (own: ItemFiles) => boolean): void {
    const scan = this.memory?.get() ?? NO_SCAN;
    if (!scan.isSound()) return;
    const sample = scan.files.findIndex((_, row) => scan.contentAt(row));
    if (sample >= 0 && !stillHasVectors(scan.ownAt(sample))) return;
    this.scan = scan;
    for (let row = 0; row < scan.files.length; row++) this.entries.set(scan.files[row], row);
  }

  /** The rows of a family none of whose files has changed, or else its stamp if that was taken. */
  check({ directory, names }: Family, fetched?: number): number[] | number | undefined {
    const rows: number[] = [];
    for (const name of names) {
      const row = this.entries.rowOf(childOf(directory, name));
      if (row !== undefined) rows.push(row);
    }
    if (rows.length === 0) return undefined;
    const stamp = fetched ?? stampOfFamily(`${this.folder}/${directory}`, names);
    if (rows.some((row) => this.scan.familyAt(row) !== stamp)) return stamp;
    for (const row of rows) this.media.set(this.scan.files[row], row);
    return rows;
  }

  /** What was last read of a media file, also before this opening. */
  lastRead(file: string): ItemFiles | undefined {
    const row = this.media.has(file) ? undefined : this.entries.rowOf(file);
    return row === undefined ? this.media.get(file) : this.scan.ownAt(row);
  }

  /** `isCheck` says that it was read because its cached stamp was stale, which caching the scan again would mend. */
  setMedia(own: ItemFiles, isCheck = false): void {
    this.media.set(own.file, own);
    if (isCheck && !Number.isNaN(own.family) && problemsOf(own).length === 0) this.drift++;
  }

  setEntry(file: string, entry: Entry | undefined): void {
    this.drift++;
    if (entry) {
      this.entries.set(file, entry);
      return;
    }
    this.entries.delete(file);
    // Only items have rows, and a drawing may cease to be one.
    const own = this.media.get(file);
    if (own) this.media.set(file, own);
  }

  remember(share: number, documents: ReadonlyMap<string, ItemFiles>): void {
    if (!this.memory || this.scan.isRicher || this.drift <= share * this.entries.size) return;
    const whole = new Set<string>();
    this.scan = this.memory.put(this.items(documents, whole));
    this.drift = 0;
    this.scan.files.forEach((file, row) => {
      this.entries.set(file, row);
      if (this.media.has(file) && !whole.has(file)) this.media.set(file, row);
    });
  }

  /** By name, which makes every later sorting of them linear. `whole` gets those whose own files no row can stand for. */
  private *items(
    documents: ReadonlyMap<string, ItemFiles>,
    whole: Set<string>,
  ): Iterable<[Entry, ItemFiles]> {
    for (const file of [...this.entries.keys()].sort()) {
      const [entry, own] = [this.entries.get(file), this.media.get(file) ?? documents.get(file)];
      if (entry && mayHaveOutputs(entry)) whole.add(file);
      if (entry && own) yield [entry, own];
    }
  }
}
