import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { isDocument } from '../captions/documents/kinds';
import { familyOf, isCaptionFile, isMedia } from './pairing';
import { childOf, type IgnoreRules, isWithin, Scope, type ScopeOptions } from './scope';

/** The pictures and caption files of one directory that might pair with each other. */
export interface Family {
  directory: string;
  key: string;
  names: string[];
}

interface Directory {
  real: string;
  inherited: IgnoreRules;
  rules: IgnoreRules;
  families: Map<string, Family>;
  /** Why it could not be listed. */
  error?: unknown;
}

export const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf('/')));
const concerns = (name: string) =>
  !name.startsWith('.') && (isMedia(name) || isCaptionFile(name) || isDocument(name));

/** The names of a folder's pictures, caption files and documents. Each method returns the families to read again. */
export class Tree {
  readonly scope: Scope;
  private readonly directories = new Map<string, Directory>();

  constructor(private readonly options: ScopeOptions) {
    this.scope = new Scope(options);
  }

  familyAt(path: string): Family | undefined {
    return this.directories.get(parentOf(path))?.families.get(familyOf(posix.basename(path)));
  }

  unreadable(): { directory: string; error: unknown }[] {
    return [...this.directories].flatMap(([directory, { error }]) => (error ? [{ directory, error }] : []));
  }

  startFrom(directory: string): Family[] {
    this.scope.startFrom(directory);
    return this.directories.has(directory) ? [] : this.list('');
  }

  /** Takes in one path that was made, changed or deleted. */
  refresh(path: string): Family[] {
    if (this.directories.has(path)) return this.list(path);
    const directory = parentOf(path);
    const parent = this.directories.get(directory);
    if (!parent) return directory === '' ? [] : this.refresh(directory);
    const name = posix.basename(path);
    if (name === '.gitignore') return this.list(directory);
    const kind = this.kindOf(path);
    if (kind === 'directory') return this.scope.enters(path, name, parent.rules) ? this.list(path) : [];
    if (!concerns(name)) return [];
    const family = familyIn(parent, directory, name);
    family.names = family.names.filter((other) => other !== name && this.kindOf(childOf(directory, other)));
    if (kind === 'file') family.names.push(name);
    return [family];
  }

  /** Lists a directory and all below it afresh. Families that are gone come back empty. */
  list(top: string): Family[] {
    const inherited =
      this.directories.get(top)?.inherited ?? this.directories.get(parentOf(top))?.rules ?? [];
    const before = [...this.directories].filter(([path]) => isWithin(path, top));
    for (const [path] of before) this.directories.delete(path);

    const seen = new Set([...this.directories.values()].map(({ real }) => real));
    const found: Family[] = [];
    // Links wait until the end, so that a directory goes by its own name where it has one.
    const plain = [{ path: top, inherited }];
    const linked: typeof plain = [];
    for (let next = plain.pop(); next; next = plain.pop() ?? linked.shift()) {
      const { directory, children } = this.read(next.path, next.inherited, seen);
      if (!directory) continue;
      this.directories.set(next.path, directory);
      for (const family of directory.families.values()) found.push(family);
      for (const { path, link } of children)
        (link ? linked : plain).push({ path, inherited: directory.rules });
    }

    for (const [path, { families }] of before) {
      const now = this.directories.get(path)?.families;
      for (const family of families.values()) if (!now?.has(family.key)) found.push({ ...family, names: [] });
    }
    return found;
  }

  private read(path: string, inherited: IgnoreRules, seen: Set<string>) {
    const directory: Directory = { real: '', inherited, rules: inherited, families: new Map() };
    const children: { path: string; link: boolean }[] = [];
    let listing: Dirent[] = [];
    try {
      directory.real = realpathSync.native(join(this.options.folder, path));
      const above = this.directories.get(parentOf(path))?.real;
      const leadsUp = above?.startsWith(directory.real.endsWith(sep) ? directory.real : directory.real + sep);
      if (seen.has(directory.real) || leadsUp) return { children };
      seen.add(directory.real);
      listing = readdirSync(directory.real, { withFileTypes: true });
      const hasGitignore = listing.some((entry) => entry.name === '.gitignore' && entry.isFile());
      directory.rules = this.scope.rulesIn(path, inherited, hasGitignore);
    } catch (error) {
      if (path !== '' && this.kindOf(path) !== 'directory') return { children };
      directory.error = error;
    }
    for (const entry of listing) {
      const child = childOf(path, entry.name);
      const link = entry.isSymbolicLink();
      if (link ? this.kindOf(child) === 'directory' : entry.isDirectory()) {
        if (this.scope.enters(child, entry.name, directory.rules)) children.push({ path: child, link });
      } else if ((link || entry.isFile()) && concerns(entry.name)) {
        familyIn(directory, path, entry.name).names.push(entry.name);
      }
    }
    return { directory, children };
  }

  private kindOf(path: string): 'file' | 'directory' | undefined {
    try {
      const stats = statSync(join(this.options.folder, path));
      return stats.isDirectory() ? 'directory' : stats.isFile() ? 'file' : undefined;
    } catch {
      return undefined;
    }
  }
}

function familyIn({ families }: Directory, directory: string, name: string): Family {
  const key = familyOf(name);
  const family = families.get(key) ?? { directory, key, names: [] };
  families.set(key, family);
  return family;
}
