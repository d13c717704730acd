import type { Lexicon, Word } from '../new-words/index';

const OTHER_SCRIPT = /(?!\p{sc=Latin})\p{L}/u;
/** One word may be a loan or a name, and languages share words such as "baby" and "bus". */
const LEAST_TRANSLATIONS = 2;
const TRANSLATIONS_PER_ENGLISH = 1.5;

/**
 * Whether terms are mostly in another language than the starter words: they mean what those do, in other letters.
 * Names and trigger words are near no starter word, and so count for neither side.
 */
export function isOtherLanguage(
  terms: string[],
  lexicon: Lexicon,
  wordOf: (term: string) => Word | undefined,
): boolean {
  const unknown = terms.filter((term) => ![term, ...term.split(' ')].some((part) => lexicon.find(part)));
  const needed = Math.max(LEAST_TRANSLATIONS, TRANSLATIONS_PER_ENGLISH * (terms.length - unknown.length));
  if (unknown.length < needed) return false;
  return unknown.filter((term) => OTHER_SCRIPT.test(term) || wordOf(term)?.nearest).length >= needed;
}
