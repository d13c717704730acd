import { UNSPACED } from '../../captions/text/grammar';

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

/** Every run of `size` words, in order. */
export function gramsOf(keys: string[], size: number): string[] {
  const grams: string[] = [];
  for (let start = 0; start + size <= keys.length; start++) {
    let gram = keys[start];
    for (let at = 1; at < size; at++) gram += ` ${keys[start + at]}`;
    grams.push(gram);
  }
  return grams;
}

export const GRAM_SIZES = [1, 2, 3, 4];

/** Every short run of a sentence's words, as a keyword would spell it. */
export function phrasesOf(text: string): string[] {
  const words = wordsOf(text);
  return words.flatMap(({ start }, at) =>
    words.slice(at, at + GRAM_SIZES.length).map(({ end }) => text.slice(start, end)),
  );
}
