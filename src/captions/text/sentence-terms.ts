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
import { tally } from '../grouping';
import { termOf } from '../term';
import { GRAMMAR_BY_LANGUAGE, UNSPACED } from './grammar';

/** The lists were made for searching news, and hold some words that pictures are about. */
const PICTURED = new Set(
  'mann mensch menschen gross groß große großen großer großes kleine kleinen kleiner kleines uhr tag steht geht gehen été 小 月 日 человек'.split(
    ' ',
  ),
);

/** English comes first, to win ties. */
const LANGUAGES = Object.entries({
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
}).map(([language, words]) => {
  const grammar = GRAMMAR_BY_LANGUAGE.get(language) ?? [];
  const stopWords = new Set([...words, ...grammar].filter((word) => !PICTURED.has(word)));
  return { stopWords, signs: new Set([...grammar, ...words.filter((word) => /[^ -~]/.test(word))]) };
});

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['_-][\p{L}\p{N}\p{M}]+)*/gu;
const CLITIC = /^(?:[cdjlmnst]|qu|un|dell|all|sull|nell)'|'(?:s|re|ve|ll|d|m)$/;
/** Every segment carries a copy of the segmenter's input, so long runs go in by the chunk. */
const CHUNK = /.{1,200}/gu;
let segmenter: Intl.Segmenter | undefined;

function wordsOf(sentence: string): string[] {
  const runs = sentence.match(WORD) ?? [];
  if (!UNSPACED.test(sentence)) return runs.map((run) => (run.includes("'") ? run.replace(CLITIC, '') : run));
  const chunks = runs.flatMap((run) => run.match(CHUNK) ?? []);
  return chunks.flatMap((chunk) => {
    segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
    return Array.from(segmenter.segment(chunk))
      .filter((part) => part.isWordLike)
      .map((part) => part.segment);
  });
}

/**
 * Only one language's stop words go, since "hat", "man" and "war" are stop words in German. It is known by its
 * signs: its articles and the like, and stop words that cannot be English.
 */
function stopWordsFor(words: string[]): Set<string> | undefined {
  let best: Set<string> | undefined;
  let bestCount = -1;
  for (const { stopWords, signs } of LANGUAGES) {
    let count = 0;
    for (const word of words) if (signs.has(word)) count++;
    if (count > bestCount) [best, bestCount] = [stopWords, count];
  }
  return best;
}

/** All of a sentence's words, in lower case and in order. */
export function sentenceWords(sentence: string): string[] {
  return wordsOf(sentence.toLowerCase().normalize().replaceAll('’', "'").replaceAll(" 's ", ' '));
}

/** A sentence's content words, in lower case and in order. */
export function sentenceTerms(sentence: string): string[] {
  const words = sentenceWords(sentence);
  const stopWords = stopWordsFor(words);
  return words.filter((word) => !stopWords?.has(word));
}

/** A chapter of a textbook has about as many. Of a book, those stay that it uses most. */
const MOST_WORDS = 1000;
/** With a letter, or a year. One letter is a word only in Chinese and Japanese. */
const TOPIC_WORD = /^(?:(?=.*\p{L}).{2,40}|\p{sc=Han}|[12]\d{3})$/u;

/** The distinct content words of plain text, as terms: what `Entry.text` holds. */
export function textWords(prose: string): string[] {
  const words = [...tally(sentenceTerms(prose))].filter(([word]) => TOPIC_WORD.test(word));
  if (words.length > MOST_WORDS) words.sort((a, b) => b[1] - a[1]);
  return [...new Set(words.slice(0, MOST_WORDS).map(([word]) => termOf(word)))];
}

/** Whether nothing marks a text as being in another language than English. */
export function readsAsEnglish(text: string): boolean {
  const words = sentenceWords(text);
  const latin = words.filter((word) => /^[\p{sc=Latin}\d]/u.test(word));
  return 2 * latin.length >= words.length && stopWordsFor(words) === LANGUAGES[0].stopWords;
}
