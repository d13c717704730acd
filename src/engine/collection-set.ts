import { isDeepStrictEqual } from 'node:util';
import type { Entry, EntryChanges } from '../captions/entry';
import { Items } from '../collection/items';
import { mediumOf } from '../protocol/file-kinds';
import { prefixOf } from '../scan/catalogues';
import { childOf, isWithin } from '../scan/scope';
import { nameIn } from '../store/paths';
import type { Preferences } from '../user-data/preferences';
import type { CollectionIndex } from './collection-index';

const isDocument = (file: string) => mediumOf(file) === 'document';

/**
 * Deals a folder's items, and the pictures that it learns from, to the collections that they belong to. Documents
 * are a collection beside that of the media, so that posts and pictures each keep their vocabulary.
 */
export class CollectionSet {
  readonly items = new Items();
  readonly borrowed = new Map<string, Entry>();
  /** The deepest directory first, and the folder itself last. */
  private media: CollectionIndex[] = [];
  /** By the media's collection of the same directory, while there are any. */
  private readonly documents = new Map<CollectionIndex, CollectionIndex>();

  constructor(
    private readonly folder: string,
    private readonly create: (directory: string, sources: string[]) => CollectionIndex,
  ) {}

  /** A directory that has only documents has only their collection. */
  get all(): CollectionIndex[] {
    return this.media.flatMap((index) => {
      const documents = this.documents.get(index);
      if (!documents) return index;
      return index.collection.entries.size > 0 ? [index, documents] : documents;
    });
  }

  /** Those of pictures, sounds and clips. */
  get ofMedia(): readonly CollectionIndex[] {
    return this.media;
  }

  /**
   * The collection of a file or directory. A borrowed picture goes to the first that learns from it, and a
   * directory to whichever of media and documents it has more of.
   */
  at(path = ''): CollectionIndex {
    const borrowing = this.borrowed.has(path)
      ? this.all.find(({ collection }) => collection.entries.has(path))
      : undefined;
    if (borrowing) return borrowing;
    const media = this.mediaAt(path);
    const documents = this.documents.get(media);
    if (!documents) return media;
    const [owner] = this.items.ownersOf(path);
    if (owner) return isDocument(owner.file) ? documents : media;
    return sizeWithin(documents, path) > sizeWithin(media, path) ? documents : media;
  }

  /** An item, or a picture that is learned from. */
  named(file: string): Entry {
    return this.borrowed.get(file) ?? this.items.named(file);
  }

  /** The collection of the pictures at a path, also where that is a document's. */
  mediaAt(path: string): CollectionIndex {
    if (this.media.length === 1) return this.media[0];
    return this.media.find(({ directory }) => isWithin(path, directory)) ?? this.media[0];
  }

  /** With no path, the collection that has the term most. If none has, that of documents, whose text may. */
  knowing(term: string, within?: string): CollectionIndex {
    const having = (indexes: CollectionIndex[]) =>
      indexes.reduce((a, b) => (b.count(term) >= a.count(term) ? b : a));
    if (within === undefined) return having(this.all);
    const [index, media] = [this.at(within), this.mediaAt(within)];
    return index.count(term) > 0 ? index : having([media, this.documents.get(media) ?? media]);
  }

  /** Follows the rules. */
  arrange({ rules, inherited }: Preferences): void {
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
    const present = this.media.map(({ directory, sources }) => ({ directory, sources }));
    if (!isDeepStrictEqual(plan, present)) this.renew(plan);
  }

  /** Replaces the collections by new ones, whose graphs are yet to be built. */
  renew(plan: Pick<CollectionIndex, 'directory' | 'sources'>[] = this.media): void {
    for (const index of [...this.media, ...this.documents.values()]) void index.close();
    this.documents.clear();
    this.media = plan.map(({ directory, sources }) => this.create(directory, sources));
    this.deal({ entries: [...this.items.entries.values(), ...this.borrowed.values()], removed: [] });
  }

  update({ entries, removed }: EntryChanges): void {
    this.items.update({ entries: entries.filter(({ source }) => !source), removed });
    for (const file of removed) this.borrowed.delete(file);
    for (const entry of entries) if (entry.source) this.borrowed.set(entry.file, entry);
    this.deal({ entries, removed });
  }

  private deal({ entries, removed }: EntryChanges): void {
    const give = (index: CollectionIndex, given: Entry[]) =>
      index.update({ entries: given, removed: removed.filter((file) => index.collection.entries.has(file)) });
    for (const index of this.media) {
      const belonging = entries.filter((entry) => this.belongs(entry, index));
      const texts = belonging.filter(({ file }) => isDocument(file));
      give(index, texts.length > 0 ? belonging.filter(({ file }) => !isDocument(file)) : belonging);
      // Findings are cached by a collection's directory, so that of documents goes by a name of its own.
      if (texts.length > 0 && !this.documents.has(index))
        this.documents.set(index, this.create(childOf(index.directory, '*.md'), index.sources));
      const documents = this.documents.get(index);
      if (documents) give(documents, texts);
      if (documents?.collection.entries.size === 0 && this.documents.delete(index)) void documents.close();
    }
  }

  private belongs({ file, source }: Entry, index: CollectionIndex): boolean {
    if (!source) return this.mediaAt(file) === index;
    // The folder learned from may be the one around this collection, whose own pictures count once.
    const name = nameIn(this.folder, file);
    const own = name !== undefined && this.items.entries.has(name) && this.mediaAt(name) === index;
    return !own && index.sources.some((prefix) => isWithin(file, prefix));
  }
}

function sizeWithin({ collection: { entries } }: CollectionIndex, directory: string): number {
  if (directory === '') return entries.size;
  let size = 0;
  for (const file of entries.keys()) if (isWithin(file, directory)) size++;
  return size;
}
