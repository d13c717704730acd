import { lstatSync, readdirSync, statSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { attempt } from '../captions/attempt';
import { isDocument } from '../captions/documents/kinds';
import { MEDIA_EXTENSIONS } from '../protocol/file-kinds';
import { nameIn, realPath } from '../store/paths';
import type { FetchResult } from './drive/fetches';
import { type FetchAll, ReadAhead } from './drive/read-ahead';
import { type FileProblem, kindIn, type ListedName, listedIn, reasonOf } from './files';
import { Families, isAdoptable, NO_NAMES } from './pairing/families';
import { extensionOf, foldName, isCaptionFile, isMedia, isTableName } from './pairing/file-names';
import { mayBeCaptioned } from './pairing/unknown-kinds';
import { childOf, type IgnoreRules, isWithin, ScanScope, type ScopeOptions } from './scope';

/** The pictures and caption files of one directory that might pair with each other. */
export interface Family {
  directory: string;
  key: string;
  names: readonly string[];
  /** The names that it had before. */
  former: readonly string[];
}

interface ListedDirectory {
  real: string;
  /** Whether a link has led to it from outside the folder. */
  isOutside?: boolean;
  inherited: IgnoreRules;
  rules: IgnoreRules;
  families: Families;
  /** The files of kinds that we do not know, but that a sidecar might describe. */
  unknown: Set<string>;
  /** Why it could not be listed. */
  error?: unknown;
}

/** A directory that is to be listed. */
interface UnlistedDirectory {
  path: string;
  inherited: IgnoreRules;
  /** Known beforehand for a plain directory in one that was just listed. */
  real?: string;
  isLink?: boolean;
  children?: UnlistedDirectory[];
}

/** Of several links to one directory, the first in this order gives it its name. */
const linksUnder = ({ children = [] }: UnlistedDirectory): UnlistedDirectory[] => [
  ...children.filter(({ isLink }) => isLink),
  ...children
    .filter(({ isLink }) => !isLink)
    .reverse()
    .flatMap(linksUnder),
];

const NO_DIRECTORY = ['ENOENT', 'ENOTDIR', 'ELOOP'];

export const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf('/')));
const concerns = (name: string) =>
  !name.startsWith('.') && (isMedia(name) || isCaptionFile(name) || isDocument(name));
const isUnknown = (name: string) =>
  !name.startsWith('.') && !MEDIA_EXTENSIONS.has(extensionOf(name)) && mayBeCaptioned(name);

/** The names of a folder's pictures, caption files and documents. Each method returns the families to read again. */
export class FolderTree {
  readonly scope: ScanScope;
  /** Grows whenever a name comes or goes. */
  revision = 0;
  private readonly directories = new Map<string, ListedDirectory>();

  /** The directories in which the refresh under way may have given a name another family. */
  private readonly unsettled = new Set<string>();

  constructor(
    private readonly options: ScopeOptions,
    private readonly fetchAll?: FetchAll,
  ) {
    this.scope = new ScanScope(options);
  }

  /** How many families there are. */
  get size(): number {
    return [...this.directories.values()].reduce((sum, { families }) => sum + families.byKey.size, 0);
  }

  namesAround(path: string): readonly string[] {
    return this.directories.get(parentOf(path))?.families.around(posix.basename(path)) ?? NO_NAMES;
  }

  listings(): Map<string, Families> {
    return new Map([...this.directories].map(([path, { families }]) => [path, families]));
  }

  *unknownFiles(): Iterable<{ directory: string; name: string; families: Families }> {
    for (const [directory, { unknown, families }] of this.directories)
      for (const name of unknown) yield { directory, name, families };
  }

  problems(): FileProblem[] {
    const problems: FileProblem[] = [];
    for (const [path, { error }] of this.directories)
      if (error) problems.push({ path, message: reasonOf(error) });
    return [...problems, ...this.scope.problems()];
  }

  startFrom(directory: string): Iterable<Family> {
    this.scope.startFrom(directory);
    return this.directories.has(directory) ? [] : this.list('');
  }

  /** Takes in paths that were made, changed or deleted. */
  refresh(paths: string[]): Iterable<Family> {
    const found = new Map<string, Family>();
    const listed = new Set<string>();
    const note = (family: Family) => {
      const key = childOf(family.directory, family.key);
      found.set(key, { ...family, former: found.get(key)?.former ?? family.former });
    };
    const looking = new ReadAhead(this.fetchAll, 'kinds', (path: string) => {
      const family = this.namesAround(path).map((name) => childOf(parentOf(path), name));
      return [...new Set([path, ...family])].map((each) => `${this.options.folder}/${each}`);
    });
    for (const [path, fetched] of looking.of([...paths, ...this.scope.reconsider(paths)]))
      for (const family of this.follow(path, listed, fetched)) note(family);
    for (const directory of this.unsettled) {
      const families = this.directories.get(directory)?.families;
      if (!families) continue;
      for (const [key, former] of families.regroup())
        note({ directory, key, names: families.get(key), former });
    }
    this.unsettled.clear();
    return found.values();
  }

  /** Lists a directory and all below it afresh. Families that are gone come back empty. */
  list(top: string): Iterable<Family> {
    this.revision++;
    this.scope.forgetLinksIn(top);
    const inherited =
      this.directories.get(top)?.inherited ?? this.directories.get(parentOf(top))?.rules ?? [];
    const before = new Map([...this.directories].filter(([path]) => isWithin(path, top)));
    for (const path of before.keys()) this.directories.delete(path);

    const seen = new Set([...this.directories.values()].map(({ real }) => real));
    const now = new Map<string, ListedDirectory>();
    // Links wait until the end, so that a directory goes by its own name where it has one.
    const roots: UnlistedDirectory[] = [{ path: top, inherited }];
    const listing = new ReadAhead(this.fetchAll, 'listing', ({ real }: UnlistedDirectory) => real);
    for (const root of roots) {
      for (let level = [root]; level.length > 0; ) {
        for (const [branch, fetched] of listing.of(level)) {
          const directory = this.read(branch, seen, fetched);
          if (!directory) continue;
          this.directories.set(branch.path, directory);
          now.set(branch.path, directory);
        }
        level = level.flatMap(({ children = [] }) => children.filter(({ isLink }) => !isLink));
      }
      for (const link of linksUnder(root)) roots.push(link);
    }
    return familiesIn(now, before);
  }

  /** `listed` has the directories that this batch has listed, within which nothing is left to do. */
  private follow(path: string, listed: Set<string>, fetched?: FetchResult<'kinds'>): Iterable<Family> {
    const list = (top: string) => {
      listed.add(top);
      return this.list(top);
    };
    for (let above = path; listed.size > 0; above = parentOf(above)) {
      if (listed.has(above)) return [];
      if (above === '') break;
    }
    const [directory, name] = [parentOf(path), posix.basename(path)];
    const parent = this.directories.get(directory);
    if (this.directories.has(path)) return list(path);
    if (!parent) return directory === '' ? [] : this.follow(directory, listed);
    if (name === '.gitignore') return list(directory);
    const kind = this.kindOf(path, fetched);
    if (kind === 'directory') {
      if (!this.scope.enters(path, name, parent.rules)) return [];
      return list(this.hasNamesake(path) ? directory : path);
    }
    if (!concerns(name)) {
      if (kind && isUnknown(name)) parent.unknown.add(name);
      else parent.unknown.delete(name);
      return [];
    }

    const key = parent.families.keyOf(name);
    const former = parent.families.get(key);
    const others = former.filter(
      (other) => other !== name && this.kindOf(childOf(directory, other), fetched),
    );
    let names = kind && this.admits(parent, path) ? others.concat(name) : others;
    // Where the disk ignores case, a file answers to any spelling, and only a listing has the true one.
    if (kind && others.some((other) => foldName(other) === foldName(name))) {
      const listing = attempt(() => readdirSync(parent.real));
      names = names.filter((each) => listing?.includes(each));
    }
    parent.families.set(key, names);
    const changed = [...former, ...names].filter((each) => former.includes(each) !== names.includes(each));
    if (changed.length > 0) this.revision++;
    if (changed.some((each) => isMedia(each) || isAdoptable(each))) this.unsettled.add(directory);
    return [{ directory, key, names, former }];
  }

  /** A table in a linked directory is itself reached by a link. A sidecar there has its item beside it. */
  private admits({ isOutside }: ListedDirectory, path: string): boolean {
    return !isOutside || !isTableName(path) || this.scope.follows(path, 'file');
  }

  private hasNamesake(directory: string): boolean {
    const folded = foldName(directory);
    return [...this.directories.keys()].some((other) => foldName(other) === folded);
  }

  /** Lists one directory, and gives its branch its children. */
  private read(
    branch: UnlistedDirectory,
    seen: Set<string>,
    fetched?: ListedName[],
  ): ListedDirectory | undefined {
    const { path, inherited } = branch;
    const directory: ListedDirectory = {
      real: '',
      inherited,
      rules: inherited,
      families: new Families(),
      unknown: new Set(),
    };
    let listing: ListedName[] = [];
    try {
      if (!branch.real && !this.scope.follows(path, 'directory')) return undefined;
      directory.real = branch.real ?? realPath(join(this.options.folder, path));
      const above = this.directories.get(parentOf(path))?.real;
      const leadsUp = above?.startsWith(directory.real.endsWith(sep) ? directory.real : directory.real + sep);
      if (seen.has(directory.real) || leadsUp) return undefined;
      seen.add(directory.real);
      directory.isOutside =
        nameIn(this.directories.get('')?.real ?? directory.real, directory.real) === undefined;
      listing = fetched ?? listedIn(readdirSync(directory.real, { withFileTypes: true }));
      const hasGitignore = listing.some(({ name, kind }) => name === '.gitignore' && kind === 'file');
      directory.rules = this.scope.rulesIn(path, inherited, hasGitignore);
    } catch (error) {
      const isGone = NO_DIRECTORY.includes((error as NodeJS.ErrnoException).code ?? '');
      if (path !== '' && isGone && this.kindOf(path) !== 'directory') return undefined;
      directory.error = error;
    }
    branch.children = [];
    for (const entry of listing) {
      const { name } = entry;
      const isLink = entry.kind === 'link';
      const kind = isLink ? this.kindOf(childOf(path, name)) : entry.kind;
      if (kind === 'directory') {
        const child = childOf(path, name);
        const real = isLink ? undefined : join(directory.real, name);
        if (this.scope.enters(child, name, directory.rules))
          branch.children.push({ path: child, inherited: directory.rules, real, isLink });
      } else if (kind && concerns(name)) {
        if (this.admits(directory, childOf(path, name))) directory.families.add(name);
      } else if (kind && isUnknown(name)) directory.unknown.add(name);
    }
    directory.families.regroup();
    return directory;
  }

  /** A link that leads nowhere, or round in a loop, counts as a file, so that reading it names the fault. */
  private kindOf(path: string, fetched?: FetchResult<'kinds'>): 'file' | 'directory' | undefined {
    const absolute = `${this.options.folder}/${path}`;
    const stats = fetched?.has(absolute)
      ? undefined
      : attempt(() => lstatSync(absolute, { throwIfNoEntry: false }));
    const own = stats ? kindIn(stats) : fetched?.get(absolute);
    if (own !== 'link') return own;
    const kind = attempt(() => statSync(absolute))?.isDirectory() ? 'directory' : 'file';
    const matters = kind === 'directory' || concerns(posix.basename(path));
    return matters && this.scope.follows(path, kind) ? kind : undefined;
  }
}

function* familiesIn(now: Map<string, ListedDirectory>, before: typeof now): Iterable<Family> {
  for (const [directory, { families }] of now) {
    const earlier = before.get(directory)?.families;
    for (const [key, names] of families.byKey)
      yield { directory, key, names, former: earlier?.get(key) ?? NO_NAMES };
  }
  for (const [directory, { families }] of before) {
    const present = now.get(directory)?.families;
    for (const [key, former] of families.byKey)
      if (!present?.byKey.has(key)) yield { directory, key, names: NO_NAMES, former };
  }
}
