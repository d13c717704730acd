import { wordsOf } from '../../captions/caption';
import type { Engine, Item } from '../../protocol/engine';
import { mediumOf } from '../../protocol/file-kinds';
import { captionIn, type Entry, mainSidecar } from '../../scan/entry';
import type { Session } from '../session';
import { languageAt } from './language';
import { entryAt, withText } from './place';
import { prepareFor } from './prepare';
import { dismissedFor } from './unwanted';

const EXCERPT_SECONDS = 30;

const dataUrl = (type: string, bytes: Uint8Array) =>
  `data:${type};base64,${Buffer.from(bytes).toString('base64')}`;

function checkedTime(seconds: number): number {
  if (!Number.isFinite(seconds) || seconds < 0) throw new Error(`${seconds} is not a time in seconds.`);
  return seconds;
}

function viewOf({ parts, preferences }: Session, entry: Entry, wanted?: string): Item {
  const { file, languages, origins, unreviewed } = entry;
  const language = wanted || languages ? wanted : undefined;
  const part = parts.at(file);
  return {
    file,
    medium: mediumOf(file),
    ...wordsOf(language === undefined ? entry : captionIn(entry, language)),
    language,
    languages:
      languages && Object.fromEntries(Object.entries(languages).map(([code, each]) => [code, wordsOf(each)])),
    sidecar: mainSidecar(entry, language)?.path,
    captionFiles: [...new Set(origins.flatMap(({ path }) => path || []))],
    unreviewed: unreviewed !== undefined,
    dismissed: dismissedFor(preferences, entry).map((term) => part.collection.vocabulary.spelling(term)),
    indexed: part.collection.isPlaced(file),
  };
}

/** Has an item jump the indexing queue, and waits until it is in the graph. */
export async function lookAt({ parts, indexer }: Session, { file, content }: Entry): Promise<void> {
  if (!content) await indexer.rush(file);
  await parts.at(file).upkeep.place([file]);
}

export function itemQueries(session: Session) {
  const { parts, indexer } = session;
  const { items } = parts;
  const shown = (file: string) => (parts.borrowed.get(file) ?? items.named(file)).file;
  return {
    async focus(path) {
      const entry = await entryAt(session, path);
      if (!entry) return undefined;
      await lookAt(session, entry);
      if (session.options.background) prepareFor(session, entry);
      return viewOf(session, items.entries.get(entry.file) ?? entry, languageAt(session, path));
    },

    items: async (files) =>
      (files?.map((file) => items.named(file)) ?? items.sorted()).map((entry) => viewOf(session, entry)),

    item: async (file, text, language) =>
      viewOf(session, withText(items.named(file), text, language), language),

    async thumbnail(path, size) {
      const file = shown(path);
      const type = mediumOf(file) === 'document' ? 'image/svg+xml' : 'image/webp';
      return dataUrl(type, await indexer.thumbnail(file, size));
    },

    async listen(file, start = 0) {
      const heard = await indexer.listen(shown(file), checkedTime(start), EXCERPT_SECONDS);
      return heard && { start, end: start + heard.seconds, url: dataUrl('audio/wav', heard.wav) };
    },

    async frame(file, at, size) {
      const bytes = await indexer.frame(shown(file), checkedTime(at), size);
      if (!bytes) throw new Error(`${file} is not a clip.`);
      return dataUrl('image/webp', bytes);
    },
  } satisfies Partial<Engine>;
}
