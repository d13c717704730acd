import { extname, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type CaptionStyle, styleOf } from '../captions/index';
import { type Entry, readCaptionText, readEntry, reasonOf, statFile } from './entry';
import { newSidecarName, pair, stemOf } from './pairing';
import { childOf, type ScopeOptions } from './scope';
import { type Family, parentOf, Tree } from './tree';
import { stampOf, type VectorCache } from './vector-cache';

export interface Changes {
  entries: Entry[];
  removed: string[];
}

/** How the sidecars around an item are named and written. */
interface Convention {
  extension: string;
  inFull: boolean;
  style: CaptionStyle;
}

const MAX_PICTURE_BYTES = 2 ** 30;

/** Enough neighbours to see a habit. */
const CONVENTION_SAMPLE = 25;

/** A folder's items as they are on disk. Each method that looks at the disk returns what changed. */
export class Catalogue {
  readonly entries = new Map<string, Entry>();
  private readonly tree: Tree;
  /** The items of each family when it was last read. */
  private readonly members = new Map<string, string[]>();
  private readonly stamps = new Map<string, string>();
  private readonly conventions = new Map<string, Convention>();

  constructor(
    private readonly options: ScopeOptions & { encoding?: string },
    private readonly vectors: VectorCache,
  ) {
    this.tree = new Tree(options);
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

  unreadable(): { path: string; message: string }[] {
    return this.tree
      .unreadable()
      .map(({ directory, error }) => ({ path: directory, message: reasonOf(error) }));
  }

  /** The stamp of an item's picture, if it still has to be looked at. */
  awaiting(file: string): string | undefined {
    const entry = this.entries.get(file);
    const done = !entry || entry.content || entry.problems.some(({ path }) => path === file);
    return done ? undefined : this.stamps.get(file);
  }

  /** Records how looking at a picture turned out, unless it has changed since. */
  settle(file: string, stamp: string, outcome: { content: string } | { message: string }): Changes {
    const entry = this.entries.get(file);
    if (!entry || this.awaiting(file) !== stamp) return { entries: [], removed: [] };
    const settled =
      'content' in outcome
        ? { ...entry, ...outcome }
        : { ...entry, problems: [...entry.problems, { path: file, ...outcome }] };
    this.entries.set(file, settled);
    return { entries: [settled], removed: [] };
  }

  unsettle(files: string[]): Changes {
    const entries = files.flatMap((file) => this.entries.get(file) ?? []);
    for (const entry of entries) entry.content = undefined;
    return { entries, removed: [] };
  }

  /** The other items that read one of this item's sidecars, as `a.png` does with the `a.txt` of `a.jpg`. */
  sharing(file: string): string[] {
    const sidecarsOf = (item: string) => this.entries.get(item)?.sidecars ?? [];
    const family = this.members.get(childOf(parentOf(file), this.tree.familyAt(file)?.key ?? '')) ?? [];
    return family.filter(
      (other) => other !== file && sidecarsOf(other).some((path) => sidecarsOf(file).includes(path)),
    );
  }

  /** The item that would read a caption file at this path, if there is none there yet. */
  pictureFor(path: string): string | undefined {
    const name = posix.basename(path);
    const names = this.tree.familyAt(path)?.names ?? [];
    if (names.includes(name)) return undefined;
    const owner = [...pair([...names, name])].find(([, sidecars]) => sidecars.includes(name));
    return owner && this.entries.get(childOf(parentOf(path), owner[0]))?.file;
  }

  /** Where an item's first sidecar would go. */
  newSidecar(file: string): string | undefined {
    const names = this.tree.familyAt(file)?.names ?? [];
    const name = newSidecarName(posix.basename(file), names, this.conventionAt(file));
    return name && childOf(parentOf(file), name);
  }

  /** The habits of the captions in an item's directory, or else of the rest of the collection. */
  conventionAt(file: string): Convention {
    const directory = parentOf(file);
    const convention = this.conventions.get(directory) ?? this.observe(directory);
    this.conventions.set(directory, convention);
    return convention;
  }

  private observe(directory: string): Convention {
    const near: Entry[] = [];
    const far: Entry[] = [];
    for (const entry of this.entries.values()) {
      if (entry.sidecars.length === 0 || entry.problems.length > 0) continue;
      if (parentOf(entry.file) === directory) near.push(entry);
      else if (far.length < CONVENTION_SAMPLE) far.push(entry);
      if (near.length === CONVENTION_SAMPLE) break;
    }
    const sample = near.length > 0 ? near : far;
    const mostly = (test: (entry: Entry) => boolean) => sample.filter(test).length > sample.length / 2;
    const extensions = sample.map(({ sidecars }) => extname(sidecars[0]).toLowerCase());
    const texts = sample.flatMap(({ sidecars }) => {
      try {
        return [readCaptionText(`${this.options.folder}/${sidecars[0]}`, this.options.encoding)];
      } catch {
        return [];
      }
    });
    const share = (extension: string) => extensions.filter((other) => other === extension).length;
    return {
      extension: extensions.reduce((a, b) => (share(b) > share(a) ? b : a), '.txt'),
      inFull: mostly(({ file, sidecars }) => stemOf(sidecars[0]) === file),
      style: styleOf(texts),
    };
  }

  private read(families: Family[]): Changes {
    const changes: Changes = { entries: [], removed: [] };
    if (families.length > 0) this.conventions.clear();
    for (const family of families) {
      const entries = this.readFamily(family);
      const files = entries.map(({ file }) => file);
      const key = childOf(family.directory, family.key);
      for (const file of this.members.get(key) ?? []) {
        if (files.includes(file)) continue;
        this.entries.delete(file);
        this.stamps.delete(file);
        changes.removed.push(file);
      }
      this.members.set(key, files);
      for (const entry of entries) {
        const before = this.entries.get(entry.file);
        if (before && isDeepStrictEqual(before, entry) && !this.awaiting(entry.file)) continue;
        this.entries.set(entry.file, entry);
        changes.entries.push(entry);
      }
    }
    return changes;
  }

  private readFamily({ directory, names }: Family): Entry[] {
    const { folder, encoding } = this.options;
    const entries: Entry[] = [];
    for (const [picture, sidecars] of pair(names)) {
      const file = childOf(directory, picture);
      if (!this.tree.scope.takes(file)) continue;
      const paths = sidecars.map((name) => childOf(directory, name));
      const entry = readEntry(folder, file, paths, encoding);
      try {
        const stamp = stampOf(statFile(`${folder}/${file}`, MAX_PICTURE_BYTES));
        this.stamps.set(file, stamp);
        entry.content = this.vectors.contentOf(`${folder}/${file}`, stamp);
      } catch (error) {
        entry.problems.push({ path: file, message: reasonOf(error) });
      }
      entries.push(entry);
    }
    return entries;
  }
}
