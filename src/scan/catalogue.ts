import { posix } from 'node:path';
import { isDocument } from '../captions/documents/kinds';
import { type Entry, type EntryChanges, merged } from '../captions/entry';
import { checkMemory } from '../captions/limits';
import type { ExportLog } from '../user-data/export-log';
import { CaptionTables } from './caption-tables';
import { Conventions, type NewOrigin } from './conventions';
import { type DocumentCache, PictureAppearances } from './documents/appearances';
import { DocumentItems } from './documents/document-items';
import { type FetchAll, ReadAhead } from './drive/read-ahead';
import { type Header, readHeader } from './embedded/header';
import { buildEntry, EntryTable, isSameEntry, isUpToDate, type SharedCaptions } from './entry-table';
import { type FileProblem, reasonOf } from './files';
import { type Family, FolderTree, parentOf } from './folder-tree';
import { type ItemFiles, type Reader, readFamily, requestFor } from './item-files';
import { Outputs } from './outputs/outputs';
import { ControlPictures } from './pairing/control-pictures';
import { UNSTAMPED } from './pairing/family-stamp';
import { readersOf } from './pairing/pairing';
import { UnknownKinds } from './pairing/unknown-kinds';
import { ScanCache, type ScanCacheKey, type ScanOptions } from './scan-cache';
import { childOf, isWithin } from './scope';

/** What the indexer held for each of a million items, when it had scanned them. */
const ITEM_BYTES = 1500;

export interface Caches {
  headerOf?(path: string): Header;
  /** Absent where every scan starts from nothing. */
  scans?: ScanCacheKey;
  documents?: DocumentCache;
  /** Gives the hash of a file whose vectors are cached. Absent where no item is going to be indexed. */
  vectors?: { contentOf(path: string, stamp: string): string | undefined };
  /** Absent where an export is known only by its shape. */
  exports?: ExportLog;
  /** Absent where even a slow drive is asked for one file at a time. */
  fetchAll?: FetchAll;
}

interface ChangedFamily {
  family: Family;
  /** Its stamp, if that has been taken. */
  stamp?: number;
}

/** A folder's items as they are on disk. Each method that reads the disk returns what changed. */
export class Catalogue {
  readonly entries: ReadonlyMap<string, Entry>;
  readonly conventions: Conventions;
  /** Items that vanished while they had table rows. The editor may still report them as moved. */
  readonly departed = new Map<string, Entry>();
  readonly tables: CaptionTables;
  readonly outputs: Outputs;
  private readonly controls: ControlPictures;
  private readonly unknownKinds: UnknownKinds;
  private readonly documents: PictureAppearances;
  private readonly documentItems: DocumentItems;
  private readonly tree: FolderTree;
  private readonly entryTable: EntryTable;
  private readonly own: EntryTable['media'];
  /** The files that no media file claims, by family. */
  private readonly unclaimed = new Map<string, string[]>();
  private readonly reader: Reader;

  constructor(
    private readonly options: ScanOptions,
    private readonly caches: Caches,
  ) {
    this.entryTable = new EntryTable(options.folder, caches.scans && new ScanCache(options, caches.scans));
    this.entries = this.entryTable.entries;
    this.own = this.entryTable.media;
    this.tree = new FolderTree(options, caches.fetchAll);
    this.tables = new CaptionTables(options, caches.exports);
    this.outputs = new Outputs(options.folder, this.own, this.tables, caches.exports);
    this.controls = new ControlPictures(this.tree);
    this.unknownKinds = new UnknownKinds(options, this.tree);
    this.documents = new PictureAppearances(options.folder, caches.documents);
    this.documentItems = new DocumentItems(options);
    this.conventions = new Conventions(options, this.entries, (file) => this.tree.namesAround(file));
    const known = (file: string) => this.entryTable.lastRead(file);
    this.reader = { options, tree: this.tree, headerOf: caches.headerOf ?? readHeader, known };
  }

  get isScanned(): boolean {
    return this.tree.revision > 0;
  }

  /** Reads the folder for the first time. Its changes are those since the remembered scan that `since` names. */
  scan(): EntryChanges & { since: string } {
    this.entryTable.recall((own) => this.cachedContentOf(own) !== undefined);
    const { files, id } = this.entryTable.scan;
    const families = this.tree.list('');
    try {
      checkMemory(ITEM_BYTES * this.tree.size);
    } catch (error) {
      throw new Error(`${this.options.folder} has too many files. ${reasonOf(error)}`);
    }
    const changes = this.read(families, files.length > 0);
    const gone = files.filter((file) => !this.own.has(file) && !this.documentItems.own.has(file));
    return { ...merged([changes, this.updateEntries(gone)]), since: id };
  }

  /** Keeps the scan for the next opening, if more than this share of the items has changed since it was kept. */
  remember(share: number): void {
    this.entryTable.remember(share, this.documentItems.own);
  }

  refresh(paths: string[]): EntryChanges {
    return this.read(this.tree.refresh(paths));
  }

  startFrom(directory: string): EntryChanges {
    return this.read(this.tree.startFrom(directory));
  }

  /** Why a caption file that is a symbolic link must not be read or written, if so. */
  obstacleAt(link: string): string | undefined {
    return this.tree.scope.obstacleAt(link, 'file');
  }

  /** What is wrong with directories, tables and documents. An item's own problems are in its entry. */
  problems(): FileProblem[] {
    const isTold = (path: string) => {
      const own = this.documentItems.own.get(path);
      return own?.fault || own?.origins.some(({ fault }) => fault);
    };
    const documents = this.documents.problems().filter(({ path }) => !isTold(path));
    const unknown = this.unknownKinds.problems((path) => this.tables.has(path) || this.entries.has(path));
    return [...this.tree.problems(), ...this.tables.problems(), ...documents, ...unknown];
  }

  /** The Markdown, MDX and HTML documents in a directory, each with all the pictures that it shows. */
  pagesIn(directory: string) {
    return [...this.unclaimed.values()]
      .flat()
      .filter((path) => isDocument(path) && isWithin(path, directory) && this.tree.scope.takes(path))
      .map((path) => ({ path, shown: this.documents.allIn(path) }));
  }

  /** The caption files that are no picture's, and are neither tables, tag lists, documents nor exports. */
  loose(): string[] {
    const origins = [...this.documentItems.own.values()].flatMap((own) => own.origins);
    const documents = new Set(origins.map(({ path }) => path));
    return [...this.unclaimed.values()]
      .flat()
      .filter((path) => !this.tables.has(path) && !isDocument(path) && !documents.has(path))
      .filter((path) => !this.outputs.sidecars.recordOf(path));
  }

  /** Whether captions are read from a file, or it is an export of them. Undefined for one that is neither. */
  roleOf(path: string): 'source' | 'output' | undefined {
    if (this.tables.has(path))
      return this.tables.isOutput(path) ? 'output' : this.tables.isSource(path) ? 'source' : undefined;
    const readers = this.readersOf(path);
    if (readers.length === 0) return this.entries.has(path) ? 'source' : undefined;
    return readers.every((file) => this.outputs.has(file, path)) ? 'output' : 'source';
  }

  /** The documents that a batch over these items leaves alone: one that is meant for pictures edits no article. */
  documentsSkippedIn(files: string[]): Set<string> {
    const documents = files.filter((file) => !this.own.has(file));
    if (documents.length === 0) return new Set();
    const media = files.flatMap((file) => (this.own.has(file) && this.entries.get(file)) || []);
    const areStray = this.documentItems.areMajority && !media.some(({ shownIn }) => shownIn);
    return new Set(media.length === 0 || areStray ? [] : documents);
  }

  /** The stamp of an item's picture, if it still has to be indexed. */
  awaiting(file: string): string | undefined {
    return this.awaitedIn(this.ownOf(file));
  }

  /** Records how indexing a picture turned out, unless it has changed since. */
  settle(file: string, stamp: string, outcome: { content: string } | { fault: string }): EntryChanges {
    if (this.awaiting(file) === stamp) this.amend(file, outcome);
    return this.updateEntries([file]);
  }

  unsettle(file: string): EntryChanges {
    this.amend(file, { content: undefined });
    return this.updateEntries([file]);
  }

  /** The other items that read one of this item's sidecars, as `a.png` does with the `a.txt` of `a.jpg`. */
  sharing(file: string, path: string): string[] {
    return this.readersOf(path, file).filter((other) => other !== file);
  }

  /** The item that would read a sidecar at this path, if there is none there yet. */
  pictureFor(path: string): string | undefined {
    const [name, names] = [posix.basename(path), this.tree.namesAround(path)];
    const [reader] = names.includes(name) ? [] : readersOf(name, names);
    return reader && this.entries.get(childOf(parentOf(path), reader))?.file;
  }

  newOrigin(file: string, wanted?: string, language?: string): NewOrigin | undefined {
    return this.own.has(file) ? this.conventions.newOrigin(file, wanted, language) : undefined;
  }

  private familyOf(path: string): string[] {
    return this.tree.namesAround(path).map((name) => childOf(parentOf(path), name));
  }

  /** The items that have a sidecar, which are in its family or in that of one of them. */
  private readersOf(path: string, near = path): string[] {
    return this.familyOf(near).filter((file) =>
      this.own.get(file)?.origins.some((origin) => origin.path === path),
    );
  }

  private awaitedIn(own?: ItemFiles): string | undefined {
    return !own || own.content || own.fault || !this.caches.vectors ? undefined : own.stamp;
  }

  private amend(file: string, fields: Partial<ItemFiles>): void {
    const own = this.ownOf(file);
    if (own) Object.assign(own, fields);
    if (own && this.own.has(file)) this.own.set(file, own);
  }

  private ownOf(file: string): ItemFiles | undefined {
    return this.own.get(file) ?? this.documentItems.own.get(file);
  }

  private *media(): Iterable<Entry> {
    for (const file of this.own.keys()) {
      const entry = this.entries.get(file);
      if (entry) yield entry;
    }
  }

  private cachedContentOf({ file, stamp }: ItemFiles): string | undefined {
    return stamp && this.caches.vectors?.contentOf(`${this.options.folder}/${file}`, stamp);
  }

  private sharedCaptionsOf(file: string): SharedCaptions {
    const { rows, controls } = this.tables;
    const isControl = controls.has(file) || this.controls.has(file);
    return { rows: rows.get(file), shownIn: this.documents.appearances.get(file), isControl };
  }

  /** With `isCheck`, a family is taken as it is remembered if none of its files has changed. */
  private read(families: Iterable<Family>, isCheck = false): EntryChanges {
    const size = this.own.size;
    const touched = new Set<string>();
    const sharing = new Set<string>();
    let someAreGone = false;
    const reading = new ReadAhead(this.caches.fetchAll, 'family', ({ family }: ChangedFamily) =>
      requestFor(this.reader, family),
    );
    const changedFamilies = this.changedAmong(families, isCheck, (row) => {
      const { scan } = this.entryTable;
      if (scan.isJoined(row)) sharing.add(scan.files[row]);
      if (this.caches.vectors && !scan.contentAt(row)) touched.add(this.take(scan.ownAt(row)));
    });
    for (const [{ family, stamp }, fetched] of reading.of(changedFamilies)) {
      const reader = fetched ? { ...this.reader, fetched: fetched.files } : this.reader;
      const { items, loose } = readFamily(reader, family, fetched?.stamp ?? stamp);
      for (const own of items) touched.add(this.take(own, isCheck));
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
    const shown = this.documents.link(this.own, itemsChanged);
    const changed = shown.length > 0 ? new Set([...touched, ...shown]) : touched;
    const named = this.tables.link(this.own, itemsChanged, changed, (file, rows) => ({
      origins: this.outputs.sourcesOf(file, rows),
      shownIn: this.documents.appearances.get(file),
    }));
    for (const file of [...shown, ...named]) sharing.add(file);
    for (const file of sharing) {
      const entry = !touched.has(file) && this.entries.get(file);
      if (!entry || !isUpToDate(entry, this.sharedCaptionsOf(file))) touched.add(file);
    }
    for (const file of this.controls.update()) touched.add(file);
    const media = this.updateEntries(touched);
    const chosen = this.documentItems.choose(this.media());
    for (const own of chosen.flatMap((file) => this.ownOf(file) ?? []))
      own.content ??= this.cachedContentOf(own);
    return merged([media, this.updateEntries(chosen)]);
  }

  /** Gives the families that have to be read. `keep` hears of each remembered row that still holds. */
  private *changedAmong(
    families: Iterable<Family>,
    isCheck: boolean,
    keep: (row: number) => void,
  ): Iterable<ChangedFamily> {
    const stamping = new ReadAhead(
      isCheck ? this.caches.fetchAll : undefined,
      'stamp',
      ({ directory, names }: Family) => [`${this.options.folder}/${directory}`, names],
    );
    for (const [family, stamp] of stamping.of(families)) {
      const checked = isCheck ? this.entryTable.check(family, stamp) : undefined;
      if (!Array.isArray(checked)) yield { family, stamp: checked };
      else for (const row of checked) keep(row);
    }
  }

  private take(own: ItemFiles, isCheck = false): string {
    own.content ??= this.cachedContentOf(own);
    this.entryTable.setMedia(own, isCheck);
    this.departed.delete(own.file);
    return own.file;
  }

  private takeLoose(family: string, loose: string[]): void {
    const before = this.unclaimed.get(family) ?? [];
    if (before.length + loose.length === 0) return;
    if (loose.length > 0) this.unclaimed.set(family, loose);
    else this.unclaimed.delete(family);
    for (const path of new Set([...before, ...loose]))
      (isDocument(path) ? this.documents : this.tables).take(path, loose.includes(path));
    const texts = loose.filter(
      (path) =>
        !this.tables.has(path) && this.tree.scope.takes(path) && !this.outputs.sidecars.recordOf(path),
    );
    this.documentItems.take(family, texts);
  }

  /** Returns the entries that differ or have yet to be indexed, and the files that are items no more. */
  private updateEntries(files: Iterable<string>): EntryChanges {
    const changes: EntryChanges = { entries: [], removed: [] };
    for (const file of files) {
      const own = this.ownOf(file);
      const shared = this.sharedCaptionsOf(file);
      const before = this.entries.get(file);
      const entry = own && buildEntry(this.outputs.sidecars.withoutOutputs(own, shared.rows), shared);
      // Only entries are remembered, so a family with a control picture is read at every opening.
      if (shared.isControl) for (const other of this.familyOf(file)) this.amend(other, { family: UNSTAMPED });
      if (before && entry ? !isSameEntry(before, entry) : before !== entry) {
        this.entryTable.setEntry(file, entry);
        this.conventions.update(file, entry);
      } else if (!entry || !this.awaitedIn(own)) continue;
      if (entry) changes.entries.push(entry);
      else changes.removed.push(file);
    }
    return changes;
  }
}
