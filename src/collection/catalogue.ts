import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isDocument } from '../captions/documents/kinds';
import type { CaptionStyle } from '../captions/index';
import { Conventions, type NewOrigin } from './conventions';
import type { DocumentCache } from './document-cache';
import { DocumentItems } from './document-items';
import { Documents } from './documents';
import { type Entry, entryFrom, problemsOf } from './entry';
import { stampOfFamily } from './family-stamp';
import { reasonOf } from './files';
import { type Header, readHeader } from './header';
import type { OwnFiles } from './own-files';
import { isDrawing, readersOf } from './pairing';
import { type Reader, readFamily } from './read-family';
import { NO_SCAN, type Remembering, ScanMemory, type ScanOptions } from './remembered-scan';
import { RowMap } from './row-map';
import { childOf } from './scope';
import { Tables } from './tables';
import { type Family, parentOf, Tree } from './tree';
import type { VectorCache } from './vector-cache';

export interface Changes {
  entries: Entry[];
  removed: string[];
}

export const merged = (all: Changes[]): Changes => ({
  entries: all.flatMap(({ entries }) => entries),
  removed: all.flatMap(({ removed }) => removed),
});

export interface Caches {
  headerOf?(path: string): Header;
  /** Absent where every scan starts from nothing. */
  scans?: Remembering;
  documents?: DocumentCache;
  /** Absent where no picture is going to be looked at. */
  vectors?: VectorCache;
}

/** A folder's items as they are on disk. Each method that looks at the disk returns what changed. */
export class Catalogue {
  readonly entries = new RowMap((row) => this.rows.entryAt(row));
  /** Items that had rows in tables when they vanished: word of their move may still come. */
  readonly departed = new Map<string, Entry>();
  readonly tables: Tables;
  private readonly documents: Documents;
  private readonly documentItems: DocumentItems;
  private readonly tree: Tree;
  /** Of media files. Also of the drawings that are not items, since a document may come to show them. */
  private readonly own = new RowMap((row) => this.rows.ownAt(row));
  /** The files that no media file claims, by family. */
  private readonly unclaimed = new Map<string, string[]>();
  private readonly conventions: Conventions;
  private readonly reader: Reader;
  private readonly memory?: ScanMemory;
  /** What is remembered. An item that has not changed since is held as a row of this, and not as objects. */
  private rows = NO_SCAN;
  /** How many items would be remembered otherwise now. */
  private drift = 0;

  constructor(
    private readonly options: ScanOptions,
    private readonly caches: Caches,
  ) {
    this.tree = new Tree(options);
    this.tables = new Tables(options);
    this.documents = new Documents(options.folder, caches.documents);
    this.documentItems = new DocumentItems(options);
    this.conventions = new Conventions(options, this.entries, (file) => this.tree.namesAround(file));
    this.memory = caches.scans && new ScanMemory(options, caches.scans);
    const known = (file: string) => {
      const row = this.entries.rowOf(file);
      return row === undefined || this.own.has(file) ? this.own.get(file) : this.rows.ownAt(row);
    };
    this.reader = { options, tree: this.tree, headerOf: caches.headerOf ?? readHeader, known };
  }

  /** The first look at the folder. Its changes are those since the remembered scan that `since` names. */
  scan(): Changes & { since: string } {
    this.rows = this.memory?.get() ?? NO_SCAN;
    const { files, id } = this.rows;
    for (let row = 0; row < files.length; row++) this.entries.set(files[row], row);
    const changes = this.read(this.tree.list(''), files.length > 0);
    const gone = files.filter((file) => !this.own.has(file) && !this.documentItems.own.has(file));
    return { ...merged([changes, this.compose(gone)]), since: id };
  }

  /** Keeps the scan for the next opening, if more than this share of the items has changed since it was kept. */
  remember(share: number): void {
    if (!this.memory || this.rows.isRicher || this.drift <= share * this.entries.size) return;
    this.rows = this.memory.put(this.items());
    this.drift = 0;
    this.rows.files.forEach((file, row) => {
      this.entries.set(file, row);
      if (this.own.has(file)) this.own.set(file, row);
    });
  }

  refresh(paths: string[]): Changes {
    return this.read(this.tree.refresh(paths));
  }

  startFrom(directory: string): Changes {
    return this.read(this.tree.startFrom(directory));
  }

  /** What is wrong with directories, tables and documents. An item's own problems are in its entry. */
  problems(): { path: string; message: string }[] {
    const directories = this.tree
      .unreadable()
      .map(({ directory, error }) => ({ path: directory, message: reasonOf(error) }));
    const documents = this.documents.problems().filter(({ path }) => !this.entries.has(path));
    return [...directories, ...this.tree.scope.problems(), ...this.tables.problems(), ...documents];
  }

  /** The caption files that are no picture's, and are neither tables, tag lists nor documents. */
  loose(): string[] {
    const origins = [...this.documentItems.own.values()].flatMap((own) => own.origins);
    const documents = new Set(origins.map(({ path }) => path));
    return [...this.unclaimed.values()]
      .flat()
      .filter((path) => !this.tables.has(path) && !isDocument(path) && !documents.has(path));
  }

  /** The documents that a batch over these items leaves alone: one that is meant for pictures edits no article. */
  sparedIn(files: string[]): Set<string> {
    const documents = files.filter((file) => !this.own.has(file));
    if (documents.length === 0) return new Set();
    const media = files.flatMap((file) => (this.own.has(file) && this.entries.get(file)) || []);
    const areStray = this.documentItems.prevail && !media.some(({ shownIn }) => shownIn);
    return new Set(media.length === 0 || areStray ? [] : documents);
  }

  /** The stamp of an item's picture, if it still has to be looked at. */
  awaiting(file: string): string | undefined {
    return this.awaitedIn(this.ownOf(file));
  }

  /** Records how looking at a picture turned out, unless it has changed since. */
  settle(file: string, stamp: string, outcome: { content: string } | { fault: string }): Changes {
    if (this.awaiting(file) === stamp) this.amend(file, outcome);
    return this.compose([file]);
  }

  unsettle(file: string): Changes {
    this.amend(file, { content: undefined });
    return this.compose([file]);
  }

  /** The other items that read one of this item's sidecars, as `a.png` does with the `a.txt` of `a.jpg`. */
  sharing(file: string, path: string): string[] {
    const family = this.tree.namesAround(file).map((name) => childOf(parentOf(file), name));
    return family.filter(
      (other) => other !== file && this.own.get(other)?.origins.some((origin) => origin.path === path),
    );
  }

  /** The item that would read a sidecar at this path, if there is none there yet. */
  pictureFor(path: string): string | undefined {
    const [name, names] = [posix.basename(path), this.tree.namesAround(path)];
    const [reader] = names.includes(name) ? [] : readersOf(name, names);
    return reader && this.entries.get(childOf(parentOf(path), reader))?.file;
  }

  styleAt(file: string): CaptionStyle {
    return this.conventions.styleAt(file);
  }

  newOrigin(file: string, wanted?: string, language?: string): NewOrigin | undefined {
    return this.own.has(file) ? this.conventions.newOrigin(file, wanted, language) : undefined;
  }

  newXmp(file: string): string | undefined {
    return this.conventions.newXmp(file);
  }

  private awaitedIn(own?: OwnFiles): string | undefined {
    return !own || own.content || own.fault || !this.caches.vectors ? undefined : own.stamp;
  }

  private amend(file: string, fields: Partial<OwnFiles>): void {
    const own = this.ownOf(file);
    if (own) Object.assign(own, fields);
    if (own && this.own.has(file)) this.own.set(file, own);
  }

  /** By name, which makes every later sorting of them linear. */
  private *items(): Iterable<[Entry, OwnFiles]> {
    for (const file of [...this.entries.keys()].sort()) {
      const [entry, own] = [this.entries.get(file), this.ownOf(file)];
      if (entry && own) yield [entry, own];
    }
  }

  private ownOf(file: string): OwnFiles | undefined {
    return this.own.get(file) ?? this.documentItems.own.get(file);
  }

  private *media(): Iterable<Entry> {
    for (const file of this.own.keys()) {
      const entry = this.entries.get(file);
      if (entry) yield entry;
    }
  }

  private recall(own: OwnFiles): void {
    own.content ??=
      own.stamp && this.caches.vectors?.contentOf(`${this.options.folder}/${own.file}`, own.stamp);
  }

  private read(families: Iterable<Family>, isCheck = false): Changes {
    const size = this.own.size;
    const touched = new Set<string>();
    let someAreGone = false;
    for (const family of families) {
      const stamp = isCheck ? this.stampUnlessRemembered(family, touched) : undefined;
      if (stamp === 'remembered') continue;
      const { items, loose } = readFamily(this.reader, family, stamp);
      for (const own of items) {
        this.recall(own);
        this.own.set(own.file, own);
        this.departed.delete(own.file);
        touched.add(own.file);
        if (isCheck && !Number.isNaN(own.family) && problemsOf(own).length === 0) this.drift++;
      }
      for (const file of family.former.map((name) => childOf(family.directory, name))) {
        if (items.some((own) => own.file === file) || !this.own.delete(file)) continue;
        const entry = this.tables.rows.has(file) && this.entries.get(file);
        if (entry) this.departed.set(file, entry);
        touched.add(file);
        someAreGone = true;
      }
      this.takeLoose(childOf(family.directory, family.key), loose);
    }
    const itemsChanged = this.own.size !== size || someAreGone;
    for (const shared of [this.tables, this.documents])
      for (const file of shared.link(this.own, itemsChanged)) touched.add(file);
    const media = this.compose(touched);
    const chosen = this.documentItems.choose(this.media());
    for (const own of chosen.flatMap((file) => this.ownOf(file) ?? [])) this.recall(own);
    return merged([media, this.compose(chosen)]);
  }

  /** Takes a family as it is remembered if none of its files has changed. Its rows and vectors may have. */
  private stampUnlessRemembered({ directory, names }: Family, touched: Set<string>) {
    const { rows, options } = this;
    const known: number[] = [];
    for (const name of names) {
      const row = this.entries.rowOf(childOf(directory, name));
      if (row !== undefined) known.push(row);
    }
    if (known.length === 0) return undefined;
    const stamp = stampOfFamily(`${options.folder}/${directory}`, names);
    if (known.some((row) => rows.familyAt(row) !== stamp)) return stamp;
    for (const row of known) {
      const file = rows.files[row];
      const own = this.caches.vectors && !rows.contentAt(row) ? rows.ownAt(row) : undefined;
      if (own) this.recall(own);
      this.own.set(file, own ?? row);
      if (own || rows.isJoined(row)) touched.add(file);
    }
    return 'remembered';
  }

  private takeLoose(family: string, loose: string[]): void {
    const before = this.unclaimed.get(family) ?? [];
    if (before.length + loose.length === 0) return;
    if (loose.length > 0) this.unclaimed.set(family, loose);
    else this.unclaimed.delete(family);
    for (const path of new Set([...before, ...loose]))
      (isDocument(path) ? this.documents : this.tables).take(path, loose.includes(path));
    const texts = loose.filter((path) => !this.tables.has(path) && this.tree.scope.takes(path));
    this.documentItems.take(family, texts);
  }

  /** Returns the entries that differ or await a look, and the files that are items no more. */
  private compose(files: Iterable<string>): Changes {
    const changes: Changes = { entries: [], removed: [] };
    for (const file of files) {
      const own = this.ownOf(file);
      const [before, entry] = [this.entries.get(file), own && this.entryOf(own)];
      if (before && entry ? !isSame(before, entry) : before !== entry) {
        if (entry) this.entries.set(file, entry);
        else this.entries.delete(file);
        // Only items have rows, and a drawing may cease to be one.
        if (own && !entry) this.own.set(file, own);
        this.conventions.update(file, entry);
        this.drift++;
      } else if (!entry || !this.awaitedIn(own)) continue;
      if (entry) changes.entries.push(entry);
      else changes.removed.push(file);
    }
    return changes;
  }

  /** Joins an item's own files, its rows and its documents. */
  private entryOf(own: OwnFiles): Entry | undefined {
    const { file, size, modified, content, origins: ours, stamp, family, ...other } = own;
    const [rows, shownIn] = [this.tables.rows.get(file), this.documents.showings.get(file)];
    const isPhoto = ({ kind }: { kind: string }) => kind === 'xmp' || kind === 'embedded';
    const origins = rows
      ? [...ours.filter((origin) => !isPhoto(origin)), ...rows, ...ours.filter(isPhoto)]
      : ours;
    if (origins.length === 0 && !shownIn && isDrawing(file)) return undefined;
    return entryFrom({ file, origins, size, modified, content }, shownIn ? { ...other, shownIn } : other);
  }
}

/** What mostly differs, and is quick to compare, comes first. */
const isSame = (a: Entry, b: Entry) =>
  a.content === b.content && String(a.keywords) === String(b.keywords) && isDeepStrictEqual(a, b);
