import type { Changes } from './catalogue';
import { isCaptioned } from './collection';
import { byFile, type Entry } from './entry';

/** A folder's own items, found by their media files or their sidecars. */
export class Items {
  readonly entries = new Map<string, Entry>();
  captioned = 0;
  private readonly owners = new Map<string, string[]>();
  private readonly troubled = new Set<Entry>();

  /** The items that a media or caption file belongs to: several where pictures share a sidecar. */
  ownersOf(path: string): Entry[] {
    const files = this.entries.has(path) ? [path] : (this.owners.get(path) ?? []);
    return files.flatMap((file) => this.entries.get(file) ?? []);
  }

  /** A name that was typed may compose its accents otherwise than the file system does. */
  named(file: string): Entry {
    const { entries } = this;
    const entry =
      entries.get(file) ?? entries.get(file.normalize('NFD')) ?? entries.get(file.normalize('NFC'));
    if (!entry) throw new Error(`${file} is not a picture of this collection.`);
    return entry;
  }

  sorted(): Entry[] {
    return [...this.entries.values()].sort(byFile);
  }

  problems(): { file: string; path: string; message: string }[] {
    return [...this.troubled].flatMap(({ file, problems }) =>
      problems.map((problem) => ({ file, ...problem })),
    );
  }

  update({ entries, removed }: Changes): void {
    for (const file of removed) this.forget(file);
    for (const entry of entries) {
      const { file, sidecars, problems } = entry;
      this.forget(file);
      this.entries.set(file, entry);
      if (isCaptioned(entry)) this.captioned++;
      if (problems.length > 0) this.troubled.add(entry);
      for (const path of sidecars) this.owners.set(path, [...(this.owners.get(path) ?? []), file].sort());
    }
  }

  private forget(file: string): void {
    const entry = this.entries.get(file);
    if (!entry) return;
    this.entries.delete(file);
    this.troubled.delete(entry);
    if (isCaptioned(entry)) this.captioned--;
    for (const path of entry.sidecars) {
      const others = this.owners.get(path)?.filter((other) => other !== file) ?? [];
      if (others.length > 0) this.owners.set(path, others);
      else this.owners.delete(path);
    }
  }
}
