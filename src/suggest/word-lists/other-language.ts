import { dot } from '../../math/index';
import type { Lexicon, Word } from '../new-words/index';

const OTHER_SCRIPT = /(?!\p{sc=Latin})\p{L}/u;
/** The cosine from which a word says the same as a starter word. */
const TRANSLATION_COSINE = 0.94;
/** One word may be a loan or a name, and languages share words such as "baby" and "bus". */
const LEAST_TRANSLATIONS = 2;
const TRANSLATIONS_PER_ENGLISH = 2;

const translations = new WeakMap<Word, boolean>();

function isTranslation(word: Word, { words }: Lexicon): boolean {
  const is =
    translations.get(word) ?? words.some(({ meaning }) => dot(meaning, word.meaning) >= TRANSLATION_COSINE);
  translations.set(word, is);
  return is;
}

/**
 * Whether terms are mostly in another language than the starter words: they mean what those do, in other letters.
 * Names and trigger words mean nothing to the model, and so count for neither side.
 */
export function isOtherLanguage(
  terms: string[],
  lexicon: Lexicon,
  wordOf: (term: string) => Word | undefined,
): boolean {
  const unknown = terms.filter((term) => ![term, ...term.split(' ')].some((part) => lexicon.find(part)));
  const needed = Math.max(LEAST_TRANSLATIONS, TRANSLATIONS_PER_ENGLISH * (terms.length - unknown.length));
  if (unknown.length < needed) return false;
  const translated = unknown.filter((term) => {
    const word = wordOf(term);
    return OTHER_SCRIPT.test(term) || (word && isTranslation(word, lexicon));
  });
  return translated.length >= needed;
}
