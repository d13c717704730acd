import { tally } from '../captions/grouping';
import { sentenceTerms, termOf } from '../captions/index';

/** A chapter of a textbook has about as many. Of a book, those stay that it uses most. */
const MOST_WORDS = 1000;
/** With a letter, or a year. One letter is a word only in Chinese and Japanese. */
const WORD = /^(?:(?=.*\p{L}).{2,40}|\p{sc=Han}|[12]\d{3})$/u;

/** The distinct content words of plain text, as terms: what `Entry.text` holds. */
export function textWords(prose: string): string[] {
  const words = [...tally(sentenceTerms(prose))].filter(([word]) => WORD.test(word));
  if (words.length > MOST_WORDS) words.sort((a, b) => b[1] - a[1]);
  return [...new Set(words.slice(0, MOST_WORDS).map(([word]) => termOf(word)))];
}
