import { join, sep } from 'node:path';
import { isCaptioned } from '../captions/caption';
import { type Entry, type EntryChanges, merged } from '../captions/entry';
import { nameIn } from '../store/paths';
import { type Caches, Catalogue } from './catalogue';
import type { FileProblem } from './files';
import type { ScanOptions } from './scan-cache';
import { childOf, isWithin } from './scope';

/** How the files of a folder learned from begin: its absolute path, with `/`. */
export const prefixOf = (folder: string) => folder.replaceAll(sep, '/').replace(/\/$/, '');

/** A drive's root keeps its slash: without, it is that drive's current directory. */
const folderAt = (prefix: string) => (/^([a-z]:)?$/i.test(prefix) ? `${prefix}/` : prefix);

/** A folder's own catalogue and those of the folders that it learns from, as one set of files. */
export class Catalogues {
  readonly own: Catalogue;
  private readonly sources = new Map<string, Catalogue>();
  private readonly linksAllowedIn = new Set<string>();

  constructor(
    private readonly options: ScanOptions,
    private readonly caches: Caches,
  ) {
    this.own = new Catalogue({ ...options, linksAllowedIn: this.linksAllowedIn }, caches);
  }

  /** Sets the directories, by real path, whose caption links are followed wherever they lead. */
  allowLinksIn(directories: string[]): EntryChanges {
    const allowed = this.linksAllowedIn;
    if (directories.length === allowed.size && directories.every((each) => allowed.has(each)))
      return merged([]);
    allowed.clear();
    for (const directory of directories) allowed.add(directory);
    return this.own.isScanned ? this.refresh(['']) : merged([]);
  }

  /** Scans the folders that are new, and drops the ones that are no longer named. */
  learnFrom(folders: string[]): EntryChanges {
    const prefixes = new Set(folders.map(prefixOf));
    const changes: EntryChanges[] = [];
    for (const [prefix, { entries }] of this.sources) {
      if (prefixes.delete(prefix)) continue;
      this.sources.delete(prefix);
      changes.push(named(prefix, { entries: [], removed: [...entries.keys()] }));
    }
    for (const prefix of prefixes) {
      const catalogue = new Catalogue(
        { folder: folderAt(prefix), encoding: this.options.encoding, linksAllowedIn: this.linksAllowedIn },
        this.caches,
      );
      this.sources.set(prefix, catalogue);
      catalogue.scan();
      changes.push(named(prefix, { entries: [...catalogue.entries.values()], removed: [] }));
    }
    return merged(changes);
  }

  refresh(paths: string[]): EntryChanges {
    const sources = [...this.sources].map(([prefix, catalogue]) => {
      const inside = paths.flatMap((path) =>
        path ? (nameIn(folderAt(prefix), join(this.options.folder, path)) ?? []) : '',
      );
      return named(prefix, catalogue.refresh(inside));
    });
    return merged([this.own.refresh(paths), ...sources]);
  }

  remember(share: number): void {
    for (const catalogue of [this.own, ...this.sources.values()]) catalogue.remember(share);
  }

  /** Of a folder learned from, only the captioned pictures count. */
  entry(file: string): Entry | undefined {
    const { catalogue, name, prefix } = this.locate(file);
    const entry = catalogue.entries.get(name);
    if (!entry || !prefix) return entry;
    return isCaptioned(entry) ? { ...entry, file, source: prefix } : undefined;
  }

  pathOf(file: string): string {
    return this.locate(file).prefix ? file : `${this.options.folder}/${file}`;
  }

  awaiting(file: string): string | undefined {
    const { catalogue, name, prefix } = this.locate(file);
    return (prefix ? this.entry(file) : catalogue.entries.has(name)) ? catalogue.awaiting(name) : undefined;
  }

  settle(file: string, stamp: string, outcome: Parameters<Catalogue['settle']>[2]): EntryChanges {
    const { catalogue, name, prefix } = this.locate(file);
    return named(prefix, catalogue.settle(name, stamp, outcome));
  }

  unsettle(files: string[]): EntryChanges {
    const places = files.map((file) => this.locate(file));
    return merged(places.map(({ catalogue, name, prefix }) => named(prefix, catalogue.unsettle(name))));
  }

  problems(): FileProblem[] {
    return [['', this.own] as const, ...this.sources].flatMap(([prefix, catalogue]) =>
      catalogue
        .problems()
        .map(({ path, message }) => ({ path: path ? childOf(prefix, path) : prefix, message })),
    );
  }

  private locate(file: string) {
    for (const [prefix, catalogue] of this.sources) {
      if (isWithin(file, prefix)) return { catalogue, prefix, name: file.slice(prefix.length + 1) };
    }
    return { catalogue: this.own, prefix: '', name: file };
  }
}

function named(prefix: string, { entries, removed }: EntryChanges): EntryChanges {
  return {
    entries: entries.map((entry) => (prefix ? { ...entry, file: childOf(prefix, entry.file) } : entry)),
    removed: removed.map((file) => childOf(prefix, file)),
  };
}
