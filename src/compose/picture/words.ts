import { UNSPACED } from '../../captions/grammar';

export interface Word {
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
export function wordsOf(text: string): Word[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    key: word.toLowerCase(),
    start: index,
    end: index + word.length,
  }));
}
