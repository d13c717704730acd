import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isDocument } from '../captions/documents/kinds';
import type { CaptionStyle } from '../captions/index';
import { Conventions, type NewOrigin } from './conventions';
import type { DocumentCache } from './document-cache';
import { DocumentItems } from './document-items';
import { Documents } from './documents';
import { type Entry, wholeCaption } from './entry';
import { reasonOf } from './files';
import type { Headers } from './headers';
import { type OwnFiles, readOwnFiles } from './own-files';
import { isDrawing, isMedia, pair, readersOf } from './pairing';
import { childOf, type ScopeOptions } from './scope';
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
  headers: Headers;
  documents?: DocumentCache;
  /** Absent where no picture is going to be looked at. */
  vectors?: VectorCache;
}

/** A folder's items as they are on disk. Each method that looks at the disk returns what changed. */
export class Catalogue {
  readonly entries = new Map<string, Entry>();
  /** Items that had rows in tables when they vanished: word of their move may still come. */
  readonly departed = new Map<string, Entry>();
  readonly tables: Tables;
  private readonly documents: Documents;
  private readonly documentItems: DocumentItems;
  private readonly tree: Tree;
  /** Of media files. Also of the drawings that are not items, since a document may come to show them. */
  private readonly own = new Map<string, OwnFiles>();
  /** Of each family when it was last read: its items, and the files that no picture claimed. */
  private readonly members = new Map<string, { files: string[]; loose: string[] }>();
  private observed?: Conventions;

  constructor(
    private readonly options: ScopeOptions & { encoding?: string },
    private readonly caches: Caches,
  ) {
    this.tree = new Tree(options);
    this.tables = new Tables(options);
    this.documents = new Documents(options.folder, caches.documents);
    this.documentItems = new DocumentItems(options);
  }

  scan(): Changes {
    return this.read(this.tree.list(''));
  }

  refresh(paths: string[]): Changes {
    return this.read([...new Set(paths.flatMap((path) => this.tree.refresh(path)))]);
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
    return [...directories, ...this.tables.problems(), ...documents];
  }

  /** The caption files that are no picture's, and are neither tables, tag lists nor documents. */
  loose(): string[] {
    const origins = [...this.documentItems.own.values()].flatMap((own) => own.origins);
    const documents = new Set(origins.map(({ path }) => path));
    return [...this.members.values()]
      .flatMap(({ loose }) => loose)
      .filter((path) => !this.tables.has(path) && !isDocument(path) && !documents.has(path));
  }

  /** The documents that a batch over these items leaves alone: one that is meant for pictures edits no article. */
  sparedIn(files: string[]): Set<string> {
    const media = files.flatMap((file) => (this.own.has(file) && this.entries.get(file)) || []);
    const areStray = this.documentItems.prevail && !media.some(({ shownIn }) => shownIn);
    return new Set(media.length === 0 || areStray ? [] : files.filter((file) => !this.own.has(file)));
  }

  /** The stamp of an item's picture, if it still has to be looked at. */
  awaiting(file: string): string | undefined {
    const own = this.ownOf(file);
    return !own || own.content || own.fault || !this.caches.vectors ? undefined : own.stamp;
  }

  /** Records how looking at a picture turned out, unless it has changed since. */
  settle(file: string, stamp: string, outcome: { content: string } | { fault: string }): Changes {
    if (this.awaiting(file) === stamp) Object.assign(this.ownOf(file) ?? {}, outcome);
    return this.compose([file]);
  }

  unsettle(file: string): Changes {
    Object.assign(this.ownOf(file) ?? {}, { content: undefined });
    return this.compose([file]);
  }

  /** The other items that read one of this item's sidecars, as `a.png` does with the `a.txt` of `a.jpg`. */
  sharing(file: string, path: string): string[] {
    const family =
      this.members.get(childOf(parentOf(file), this.tree.familyAt(file)?.key ?? ''))?.files ?? [];
    return family.filter(
      (other) => other !== file && this.own.get(other)?.origins.some((origin) => origin.path === path),
    );
  }

  /** The item that would read a sidecar at this path, if there is none there yet. */
  pictureFor(path: string): string | undefined {
    const [name, names] = [posix.basename(path), this.namesAround(path)];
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

  private get conventions(): Conventions {
    this.observed ??= new Conventions(this.options, this.entries, (file) => this.namesAround(file));
    return this.observed;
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
    own.content =
      own.stamp && this.caches.vectors?.contentOf(`${this.options.folder}/${own.file}`, own.stamp);
  }

  private namesAround(path: string): string[] {
    return this.tree.familyAt(path)?.names ?? [];
  }

  private read(families: Family[]): Changes {
    const size = this.own.size;
    const touched: string[] = [];
    const gone: string[] = [];
    for (const family of families) {
      const key = childOf(family.directory, family.key);
      const before = this.members.get(key);
      const now = this.readFamily(family);
      this.members.set(key, now);
      touched.push(...now.files);
      gone.push(...(before?.files.filter((file) => !now.files.includes(file)) ?? []));
      for (const path of new Set([...(before?.loose ?? []), ...now.loose]))
        (isDocument(path) ? this.documents : this.tables).take(path, now.loose.includes(path));
      const texts = now.loose.filter((path) => !this.tables.has(path) && this.tree.scope.takes(path));
      this.documentItems.take(key, texts);
    }
    const itemsChanged = this.own.size !== size || gone.length > 0;
    for (const file of touched) this.departed.delete(file);
    for (const file of gone) {
      const entry = this.entries.get(file);
      if (entry && this.tables.rows.has(file)) this.departed.set(file, entry);
      this.own.delete(file);
    }
    this.caches.headers.save();
    const linked = [this.tables, this.documents].flatMap((shared) => shared.link(this.own, itemsChanged));
    const media = this.compose(new Set([...gone, ...touched, ...linked]));
    const chosen = this.documentItems.choose(this.media());
    for (const own of chosen.flatMap((file) => this.ownOf(file) ?? [])) this.recall(own);
    const { entries, removed } = merged([media, this.compose(chosen)]);
    if (entries.length + removed.length > 0) this.observed = undefined;
    return { entries, removed };
  }

  private readFamily({ directory, names }: Family) {
    const files: string[] = [];
    const pairings = pair(names);
    for (const pairing of pairings) {
      if (!this.tree.scope.takes(childOf(directory, pairing[0]))) continue;
      const own = readOwnFiles(this.options, this.caches.headers, directory, pairing);
      this.recall(own);
      this.own.set(own.file, own);
      files.push(own.file);
    }
    const claimed = [...pairings.values()].flatMap(({ sidecars, subtitles = [] }) => [
      ...sidecars,
      ...subtitles,
    ]);
    const loose = names
      .filter((name) => !isMedia(name) && !claimed.includes(name))
      .map((name) => childOf(directory, name));
    return { files, loose: loose.filter((path) => !this.tree.scope.excludes(path)) };
  }

  /** Returns the entries that differ or await a look, and the files that are items no more. */
  private compose(files: Iterable<string>): Changes {
    const changes: Changes = { entries: [], removed: [] };
    for (const file of files) {
      const [before, entry] = [this.entries.get(file), this.entryOf(file)];
      if (!entry) {
        if (this.entries.delete(file)) changes.removed.push(file);
      } else if (!before || !isSame(before, entry) || this.awaiting(file)) {
        this.entries.set(file, entry);
        changes.entries.push(entry);
      }
    }
    return changes;
  }

  /** Joins an item's own files, its rows and its documents. */
  private entryOf(file: string): Entry | undefined {
    const known = this.ownOf(file);
    if (!known) return undefined;
    const { stamp: _, ...own } = known;
    const [rows, shownIn] = [this.tables.rows.get(file), this.documents.showings.get(file)];
    const isPhoto = ({ kind }: { kind: string }) => kind === 'xmp' || kind === 'embedded';
    const origins = rows
      ? [...own.origins.filter((origin) => !isPhoto(origin)), ...rows, ...own.origins.filter(isPhoto)]
      : own.origins;
    if (origins.length === 0 && !shownIn && isDrawing(file)) return undefined;
    return { ...own, origins, ...(shownIn && { shownIn }), ...wholeCaption(origins, shownIn) };
  }
}

/** Keywords come first, since they are what mostly differs, and are quick to compare. */
const isSame = (a: Entry, b: Entry) => String(a.keywords) === String(b.keywords) && isDeepStrictEqual(a, b);
