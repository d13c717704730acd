import { posix } from 'node:path';
import { isCaptioned } from '../captions/caption';
import { type Entry, type EntryChanges, isSidecarOrigin, problemsOf } from '../captions/entry';
import { mediumOf } from '../protocol/file-kinds';
import type { Medium } from '../protocol/media';
import { parentOf } from '../scan/folder-tree';
import { stemOf } from '../scan/pairing/file-names';
import { isWithin } from '../scan/scope';

/** A folder's own items, found by any of their files. */
export class Items {
  readonly entries = new Map<string, Entry>();
  captioned = 0;
  readonly byMedium: Record<Medium, number> = { picture: 0, sound: 0, clip: 0, document: 0 };
  /** The items of each sidecar and RAW twin, but for those that differ from it only in the extension. */
  private readonly owners = new Map<string, string[]>();
  /** Those that items have, by which the others are found. */
  private readonly extensions = new Set<string>();
  /** The items of each table, by the names of their rows. */
  private readonly tables = new Map<string, Map<string, string>>();
  private readonly troubled = new Set<Entry>();
  private inOrder?: string[];

  /** The items that a media file or sidecar belongs to: several where pictures share a sidecar. */
  ownersOf(path: string): Entry[] {
    const item = this.entries.get(path);
    if (item) return [item];
    const namesakes = [...this.extensions].map((extension) => stemOf(path) + extension);
    return [...namesakes, ...(this.owners.get(path) ?? [])]
      .sort()
      .flatMap((file) => this.entries.get(file) ?? [])
      .filter((entry) => ownPaths(entry).includes(path));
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
    this.inOrder ??= [...this.entries.keys()].sort();
    return this.inOrder.map((file) => this.entries.get(file)).filter((entry) => entry !== undefined);
  }

  problems() {
    return [...this.troubled].flatMap(problemsOf);
  }

  update({ entries, removed }: EntryChanges): void {
    for (const file of removed) {
      this.forget(this.entries.get(file));
      this.entries.delete(file);
    }
    for (const entry of entries) {
      const { file, origins } = entry;
      const before = this.entries.get(file);
      if (!before) this.inOrder = undefined;
      this.forget(before);
      this.entries.set(file, entry);
      this.count(entry, 1);
      if (problemsOf(entry).length > 0) this.troubled.add(entry);
      const stem = stemOf(file);
      this.extensions.add(file.slice(stem.length));
      for (const path of ownPaths(entry))
        if (stemOf(path) !== stem) this.owners.set(path, [...(this.owners.get(path) ?? []), file]);
      for (const { kind, path, name } of origins) {
        if (kind === 'table') this.tables.set(path, (this.tables.get(path) ?? new Map()).set(name, file));
      }
    }
  }

  private count(entry: Entry, change: 1 | -1): void {
    if (isCaptioned(entry)) this.captioned += change;
    this.byMedium[mediumOf(entry.file)] += change;
  }

  private forget(entry?: Entry): void {
    if (!entry) return;
    const { file } = entry;
    this.troubled.delete(entry);
    this.count(entry, -1);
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

function ownPaths({ origins, companions }: Entry): string[] {
  const paths = companions ? [...companions] : [];
  for (const origin of origins) if (isSidecarOrigin(origin)) paths.push(origin.path);
  return paths;
}
