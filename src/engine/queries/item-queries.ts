import { wordsOf } from '../../captions/caption';
import { captionIn, type Entry, mainSidecar } from '../../captions/entry';
import type { Item } from '../../protocol/engine';
import { mediumOf } from '../../protocol/file-kinds';
import { entryAt, withText } from '../completion/caption-at-cursor';
import { sentenceModelFor } from '../completion/sentence-models';
import type { Queries, QueryContext } from '../query-context';
import { languageAt, languageFor } from './language';
import { dismissedFor } from './never-suggest';

/** Questions that were waiting for the item go first, and nobody types this soon. */
const PAUSE_MS = 50;
const EXCERPT_SECONDS = 30;

/** Computes ahead of time what the first keystroke on an item would wait for. */
function prepareFor(context: QueryContext, entry: Entry): void {
  try {
    const index = context.collections.at(entry.file);
    index.ranking.scores(entry.file, []);
    index.ranking.list.asTyped();
    sentenceModelFor(index, entry.file, languageFor(context, entry));
  } catch {
    // The query that needs this reports what is wrong.
  }
}

const dataUrl = (type: string, bytes: Uint8Array) =>
  `data:${type};base64,${Buffer.from(bytes).toString('base64')}`;

function checkedTime(seconds: number): number {
  if (!Number.isFinite(seconds) || seconds < 0) throw new Error(`${seconds} is not a time in seconds.`);
  return seconds;
}

function viewOf({ collections, preferences, wordList }: QueryContext, entry: Entry, wanted?: string): Item {
  const { file, languages, origins, unreviewed } = entry;
  const language = wanted || languages ? wanted : undefined;
  const index = collections.at(file);
  const caption = language === undefined ? entry : captionIn(entry, language);
  const { rules } = wordList;
  const categories =
    rules.categories.length > 0
      ? caption.keywords.map((keyword, at) => rules.categoryOf(caption.paths?.[at] ?? keyword) ?? '')
      : [];
  return {
    file,
    medium: mediumOf(file),
    ...wordsOf(caption),
    ...(categories.some(Boolean) && { categories }),
    language,
    languages:
      languages && Object.fromEntries(Object.entries(languages).map(([code, each]) => [code, wordsOf(each)])),
    sidecar: mainSidecar(entry, language)?.path,
    captionFiles: [...new Set(origins.flatMap(({ path }) => path || []))],
    ...(entry.people && { people: entry.people }),
    unreviewed: unreviewed !== undefined,
    dismissed: dismissedFor(preferences, entry).map((term) => index.collection.vocabulary.spelling(term)),
    indexed: index.collection.isPlaced(file),
  };
}

/** Has an item jump the indexing queues, and waits until it is in the graph. The editor does not wait for its meaning. */
export async function indexNow(
  { collections, indexer, meanings, options }: QueryContext,
  { file, content }: Entry,
): Promise<void> {
  if (!content) await indexer.rush(file);
  const meaning = meanings.fetchItems([file]);
  await collections.at(file).scheduler.place([file]);
  if (!options.background) await meaning;
}

/** The cached features of those of the items that have been indexed. */
export async function featuresOf({ collections, indexer }: QueryContext, files: string[]) {
  const items = files.flatMap((file) => {
    const content = (collections.items.entries.get(file) ?? collections.borrowed.get(file))?.content;
    return content ? { file, content } : [];
  });
  return new Map((await indexer.describe(items)).map(({ file, description }) => [file, description]));
}

export function itemQueries(context: QueryContext) {
  const { collections, indexer } = context;
  const { items } = collections;
  let preparing: NodeJS.Timeout | undefined;
  const shown = (file: string) => collections.named(file).file;
  return {
    async focus(path) {
      const entry = await entryAt(context, path);
      if (!entry) return undefined;
      await indexNow(context, entry);
      clearTimeout(preparing);
      if (context.options.background) preparing = setTimeout(prepareFor, PAUSE_MS, context, entry).unref();
      return viewOf(context, items.entries.get(entry.file) ?? entry, languageAt(context, path));
    },

    items: async (files) =>
      (files?.map((file) => items.named(file)) ?? items.sorted()).map((entry) => viewOf(context, entry)),

    item: async (file, text, language) =>
      viewOf(context, withText(items.named(file), text, language), language),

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
  } satisfies Queries;
}
