import { UNSPACED } from '../../captions/text/grammar';
import { formOf } from '../../suggest/audit/near-terms';

interface WordSpan {
  /** In lower case. */
  key: string;
  start: number;
  end: number;
}

const WORD = new RegExp(
  `${UNSPACED.source}|(?:(?!${UNSPACED.source})[\\p{L}\\p{N}\\p{M}])+(?:['’_-][\\p{L}\\p{N}\\p{M}]+)*`,
  'gu',
);

/** In a script without spaces, each character counts as a word. */
export function wordsOf(text: string): WordSpan[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    key: word.toLowerCase(),
    start: index,
    end: index + word.length,
  }));
}

export const keysOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

export const GRAM_SIZES = [1, 2, 3, 4];

/** A sentence's n-grams of up to four words, spelt as in the text. */
export function phrasesOf(text: string): string[] {
  const words = wordsOf(text);
  return words.flatMap(({ start }, at) =>
    words.slice(at, at + GRAM_SIZES.length).map(({ end }) => text.slice(start, end)),
  );
}

/** Roughly what an English word shares with its plural and its -ing form. */
export const stemOf = (key: string) =>
  formOf(key)
    .replace(/(?<=...)(?:ing|e)$/, '')
    .replace(/(.)\1$/, '$1');
