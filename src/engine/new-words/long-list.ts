/** Chooses which words of a list are embedded, where it is too long for all of them to be. */
import { hash } from 'node:crypto';
import type { Tag } from '../../captions/tag-lists/tag';
import { spread } from '../../math/index';
import { isVisual } from '../../protocol/file-kinds';
import { blobAt } from '../../store/blobs';
import type { Word } from '../../suggest/new-words/index';
import { directionsFrom, PromisingWords } from '../../suggest/word-lists/stand-ins';
import type { QueryContext } from '../query-context';
import { starterWords } from '../starter-words/index';

export type WordListHost = Pick<QueryContext, 'options' | 'collections' | 'meanings'>;

interface LongList {
  /** Words of the list that are embedded in any case. They teach the stand-ins its language. */
  commonest: string[];
  /** The words to choose from. */
  rest: Tag[];
}

const PROMISING = 500;
const PICTURES = 48;
/** Queries are answered between slices. */
const STAND_INS_AT_ONCE = 512;
/** The log-odds that a word gains for each factor of e in its count. */
const COUNT_WEIGHT = 0.3;

/** The words that promise most for a sample of the folder's pictures. The cache keeps the choice. */
export async function promisingWords(
  host: WordListHost,
  list: LongList,
  signal: AbortSignal,
): Promise<string[]> {
  const { meanings, collections, options } = host;
  const seen = collections.items.sorted().filter(({ file, content }) => content && isVisual(file));
  const sample = spread(seen, PICTURES);
  const key = hash('sha256', JSON.stringify([list, sample.map(({ content }) => content)]));
  const cache = blobAt<{ key: string; words: string[] }>(options.store, [
    'word list',
    meanings.cacheKey,
    options.folder,
  ]);
  const kept = cache.get();
  if (kept?.key === key) return kept.words;

  const files = sample.map(({ file }) => file);
  await meanings.fetchItems(files, signal);
  const pictures = files.flatMap((file) => meanings.ofItem(file) ?? []);
  if (pictures.length === 0) return [];
  await meanings.fetchTerms(list.commonest, signal);
  const promising = new PromisingWords(await directionsFor(host, pictures, list.commonest), PROMISING);
  for (let at = 0; at < list.rest.length; at += STAND_INS_AT_ONCE) {
    signal.throwIfAborted();
    const slice = list.rest.slice(at, at + STAND_INS_AT_ONCE);
    const bonuses = slice.map(({ count = 0 }) => COUNT_WEIGHT * Math.log1p(count));
    promising.offer(await meanings.standIns(slice.map(({ tag }) => tag)), bonuses);
  }
  const words = promising.take().map((at) => list.rest[at].tag);
  cache.put({ key, words });
  return words;
}

async function directionsFor({ meanings }: WordListHost, pictures: Float32Array[], commonest: string[]) {
  const lexicon = starterWords();
  const own = commonest.flatMap((text): Word | [] => {
    const meaning = meanings.ofTerm(text);
    return meaning ? lexicon.wordFor(text, meaning) : [];
  });
  const teachers = [...lexicon.words, ...own];
  const standIns = await meanings.standIns(teachers.map(({ text }) => text));
  const scorers = pictures.map((picture) => lexicon.scorerFor(picture));
  return directionsFrom(
    teachers.map((word, row) => ({ standIn: standIns[row], scores: scorers.map((score) => score(word)) })),
  );
}
