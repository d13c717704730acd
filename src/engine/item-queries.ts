import { parseCaption } from '../captions/index';
import type { Entry } from '../collection/entry';
import type { Engine, Item } from '../protocol/engine';
import type { Session } from './session';
import { dismissedFor } from './unwanted';

export function viewOf({ parts, preferences }: Session, entry: Entry): Item {
  const { file, keywords, sentences, sidecars } = entry;
  const part = parts.at(file);
  return {
    file,
    keywords,
    sentences,
    sidecar: sidecars[0],
    dismissed: dismissedFor(preferences, entry).map((term) => part.collection.vocabulary.spelling(term)),
    indexed: part.collection.isPlaced(file),
  };
}

/** An item as it would be if its caption file held `text`. */
export const withText = (entry: Entry, text: string | undefined): Entry =>
  text === undefined ? entry : { ...entry, keywords: [], sentences: [], ...parseCaption(text) };

/** The item of a media or caption file. A caption file that has never been saved is known by its name. */
export async function entryAt(
  { parts: { items }, indexer }: Session,
  path: string,
): Promise<Entry | undefined> {
  const [owner] = items.ownersOf(path);
  if (owner) return owner;
  const file = await indexer.pictureFor(path);
  return file === undefined ? items.ownersOf(path)[0] : items.entries.get(file);
}

export function itemQueries(session: Session) {
  const { parts, indexer } = session;
  const { items } = parts;
  return {
    async focus(path) {
      const entry = await entryAt(session, path);
      if (!entry) return undefined;
      if (!entry.content) await indexer.rush(entry.file);
      await parts.at(entry.file).upkeep.place([entry.file]);
      return viewOf(session, items.entries.get(entry.file) ?? entry);
    },

    items: async (files) =>
      (files?.map((file) => items.named(file)) ?? items.sorted()).map((entry) => viewOf(session, entry)),

    item: async (file, text) => viewOf(session, withText(items.named(file), text)),

    async thumbnail(file, size) {
      const bytes = await indexer.thumbnail((parts.borrowed.get(file) ?? items.named(file)).file, size);
      return `data:image/webp;base64,${Buffer.from(bytes).toString('base64')}`;
    },
  } satisfies Partial<Engine>;
}
