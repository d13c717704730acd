import {
  ara,
  dan,
  deu,
  eng,
  fra,
  hin,
  ita,
  jpn,
  kor,
  nld,
  nob,
  pol,
  por,
  rus,
  spa,
  swe,
  tur,
  ukr,
  zho,
} from 'stopword';
import { GRAMMAR_BY_LANGUAGE, UNSPACED } from './grammar';

/** The lists were made for searching news, and hold some words that pictures are about. */
const PICTURED = new Set(
  'mann mensch menschen gross groß große großen großer großes kleine kleinen kleiner kleines uhr tag été 小 月 日 человек'.split(
    ' ',
  ),
);

/** English comes first, to win ties. */
const STOP_WORDS = Object.entries({
  eng,
  deu,
  fra,
  spa,
  ita,
  por,
  nld,
  swe,
  dan,
  nob,
  pol,
  tur,
  rus,
  ukr,
  ara,
  hin,
  kor,
  jpn,
  zho,
}).map(
  ([language, words]) =>
    new Set([...words, ...(GRAMMAR_BY_LANGUAGE.get(language) ?? [])].filter((word) => !PICTURED.has(word))),
);

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['_-][\p{L}\p{N}\p{M}]+)*/gu;
const CLITIC = /^(?:[cdjlmnst]|qu|un|dell|all|sull|nell)'|'(?:s|re|ve|ll|d|m)$/;
let segmenter: Intl.Segmenter | undefined;

function wordsOf(sentence: string): string[] {
  const runs = sentence.match(WORD) ?? [];
  if (!UNSPACED.test(sentence)) return runs.map((run) => (run.includes("'") ? run.replace(CLITIC, '') : run));
  return runs.flatMap((run) => {
    segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
    return Array.from(segmenter.segment(run))
      .filter((part) => part.isWordLike)
      .map((part) => part.segment);
  });
}

/** Only the best-fitting language's stop words go: "hat", "man" and "war" are stop words in German. */
function stopWordsFor(words: string[]): Set<string> | undefined {
  let best: Set<string> | undefined;
  let bestCount = 0;
  for (const stopWords of STOP_WORDS) {
    // Few languages are as likely as English, so another must lead it by two words.
    let count = stopWords === STOP_WORDS[0] ? 1 : 0;
    for (const word of words) if (stopWords.has(word)) count += word.charCodeAt(0) > 0x24f ? 2 : 1;
    if (count > bestCount) [best, bestCount] = [stopWords, count];
  }
  return best;
}

/** A sentence's content words, in lower case and in order. */
export function sentenceTerms(sentence: string): string[] {
  const words = wordsOf(sentence.toLowerCase().normalize().replaceAll('’', "'").replaceAll(" 's ", ' '));
  const stopWords = stopWordsFor(words);
  return words.filter((word) => !stopWords?.has(word));
}
