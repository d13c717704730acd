import { posix } from 'node:path';
import type { Changes } from './catalogue';
import { isCaptioned } from './collection';
import { byFile, type Entry, isSidecarOrigin, problemsOf } from './entry';
import { isWithin } from './scope';
import { parentOf } from './tree';

/** A folder's own items, found by any of their files. */
export class Items {
  readonly entries = new Map<string, Entry>();
  captioned = 0;
  /** The items of each sidecar and RAW twin. */
  private readonly owners = new Map<string, string[]>();
  /** The items of each table, by the names of their rows. */
  private readonly tables = new Map<string, Map<string, string>>();
  private readonly troubled = new Set<Entry>();
  private inOrder?: string[];

  /** The items that a media file or sidecar belongs to: several where pictures share a sidecar. */
  ownersOf(path: string): Entry[] {
    const files = this.entries.has(path) ? [path] : (this.owners.get(path) ?? []);
    return files.flatMap((file) => this.entries.get(file) ?? []);
  }

  tablePaths(): string[] {
    return [...this.tables.keys()].sort();
  }

  /** A row that has not been saved yet is known by its path from the table. */
  inRow(table: string, name: string): Entry | undefined {
    return this.entries.get(
      this.tables.get(table)?.get(name) ?? posix.join(parentOf(table), name.replaceAll('\\', '/')),
    );
  }

  /** A name that was typed may compose its accents otherwise than the file system does. */
  named(file: string): Entry {
    const [entry] = [file, file.normalize('NFD'), file.normalize('NFC')].flatMap((path) =>
      this.ownersOf(path),
    );
    if (!entry) throw new Error(`${file} is not an item of this collection.`);
    return entry;
  }

  /** The items of a media file, a sidecar, a table or a directory. */
  at(path: string): Entry[] {
    const rows = [...(this.tables.get(path)?.values() ?? [])].flatMap((file) => this.entries.get(file) ?? []);
    const named = [...this.ownersOf(path), ...rows];
    const found = named.length > 0 ? named : this.sorted().filter(({ file }) => isWithin(file, path));
    return found.length > 0 || path === '' ? found : [this.named(path)];
  }

  sorted(): Entry[] {
    this.inOrder ??= [...this.entries.values()].sort(byFile).map(({ file }) => file);
    return this.inOrder.flatMap((file) => this.entries.get(file) ?? []);
  }

  problems(): ReturnType<typeof problemsOf> {
    return [...this.troubled].flatMap(problemsOf);
  }

  update({ entries, removed }: Changes): void {
    for (const file of removed) this.forget(file);
    for (const entry of entries) {
      const { file, origins } = entry;
      if (!this.entries.has(file)) this.inOrder = undefined;
      this.forget(file);
      this.entries.set(file, entry);
      if (isCaptioned(entry)) this.captioned++;
      if (problemsOf(entry).length > 0) this.troubled.add(entry);
      for (const path of ownPaths(entry))
        this.owners.set(path, [...(this.owners.get(path) ?? []), file].sort());
      for (const { kind, path, name } of origins) {
        if (kind === 'table') this.tables.set(path, (this.tables.get(path) ?? new Map()).set(name, file));
      }
    }
  }

  private forget(file: string): void {
    const entry = this.entries.get(file);
    if (!entry) return;
    this.entries.delete(file);
    this.troubled.delete(entry);
    if (isCaptioned(entry)) this.captioned--;
    for (const path of ownPaths(entry)) {
      const others = this.owners.get(path)?.filter((other) => other !== file) ?? [];
      if (others.length > 0) this.owners.set(path, others);
      else this.owners.delete(path);
    }
    for (const { path, name } of entry.origins) {
      const rows = this.tables.get(path);
      if (rows?.get(name) === file) rows.delete(name);
      if (rows?.size === 0) this.tables.delete(path);
    }
  }
}

const ownPaths = ({ origins, companions = [] }: Entry) => [
  ...origins.filter(isSidecarOrigin).map(({ path }) => path),
  ...companions,
];
