import { isDeepStrictEqual } from 'node:util';
import type { Changes } from '../collection/catalogue';
import type { Entry } from '../collection/entry';
import { Items } from '../collection/items';
import { nameIn, type Preferences } from '../collection/preferences';
import { isWithin } from '../collection/scope';
import { prefixOf } from '../collection/sources';
import type { Part } from './part';

/** Deals a folder's items, and the pictures that it learns from, to the collections that they belong to. */
export class Parts {
  readonly items = new Items();
  readonly borrowed = new Map<string, Entry>();
  /** The deepest directory first, and the folder itself last. */
  all: Part[] = [];

  constructor(
    private readonly folder: string,
    private readonly create: (directory: string, sources: string[]) => Part,
  ) {}

  /** The collection of a file or directory. A borrowed picture goes to the first that learns from it. */
  at(path = ''): Part {
    const borrowing = this.borrowed.has(path)
      ? this.all.find(({ collection }) => collection.entries.has(path))
      : undefined;
    return borrowing ?? this.all.find(({ directory }) => isWithin(path, directory)) ?? this.all[0];
  }

  /** With no path, the collection that has the term most. */
  knowing(term: string, within?: string): Part {
    return within === undefined
      ? this.all.reduce((a, b) => (b.count(term) >= a.count(term) ? b : a))
      : this.at(within);
  }

  /** Follows the rules, and returns the collections that are new. */
  arrange({ rules, inherited }: Preferences): Part[] {
    const separate = [...rules]
      .filter(([directory, { separate }]) => directory && separate)
      .map(([directory]) => directory);
    const directories = [...separate.sort((a, b) => b.length - a.length), ''];
    const plan = directories.map((directory) => {
      const own = [...rules].filter(
        ([other]) => directories.find((each) => isWithin(other, each)) === directory,
      );
      const sources = [
        ...(directory ? [] : inherited.learnFrom),
        ...own.flatMap(([, { learnFrom }]) => learnFrom),
      ];
      return { directory, sources: sources.map(prefixOf) };
    });
    if (
      isDeepStrictEqual(
        plan,
        this.all.map(({ directory, sources }) => ({ directory, sources })),
      )
    )
      return [];
    for (const part of this.all) void part.close();
    this.all = plan.map(({ directory, sources }) => this.create(directory, sources));
    this.deal({ entries: [...this.items.entries.values(), ...this.borrowed.values()], removed: [] });
    return this.all;
  }

  update({ entries, removed }: Changes): void {
    this.items.update({ entries: entries.filter(({ source }) => !source), removed });
    for (const file of removed) this.borrowed.delete(file);
    for (const entry of entries) if (entry.source) this.borrowed.set(entry.file, entry);
    this.deal({ entries, removed });
  }

  private deal({ entries, removed }: Changes): void {
    for (const part of this.all) {
      part.update({
        entries: entries.filter((entry) => this.belongs(entry, part)),
        removed: removed.filter((file) => part.collection.entries.has(file)),
      });
    }
  }

  private belongs({ file, source }: Entry, part: Part): boolean {
    if (!source) return this.at(file) === part;
    // The folder learned from may be the one around this collection, whose own pictures count once.
    const name = nameIn(this.folder, file);
    const own = name !== undefined && this.items.entries.has(name) && this.at(name) === part;
    return !own && part.sources.some((prefix) => isWithin(file, prefix));
  }
}
