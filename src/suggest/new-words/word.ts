import { withoutLanguage } from '../../captions/language';
import { leafOf } from '../../captions/term';
import { dot } from '../../math/index';
import { formOf } from '../audit/near-terms';

/** One line of the starter list. */
export interface ListedWord {
  text: string;
  /** Such as `animal`, `place` or `action`. Words of one kind compete with each other. */
  kind: string;
  /** How readily people say it, from 1 (heron) to 4 (dog). */
  commonness: number;
  /** The words that are true whenever this one is, at any remove: bird for heron, and snow for skiing. */
  implies: ListedWord[];
  synonyms: string[];
  /** What the model is told in the word's place, since "bush" is also a name and "black" is said of people. */
  gloss?: string;
}

/** A starter word, a word of a user's list or a term, with what is needed to score it from meanings alone. */
export interface Word {
  text: string;
  /** The meaning of `promptFor(text)`. */
  meaning: Float32Array;
  /** The starter list's own, or one less for a synonym, which fewer people would choose. */
  commonness: number;
  /** The line of the starter list that has this word, as itself or as a synonym. */
  listed?: ListedWord;
  /** For a word that is not listed, the line that is near it in meaning: dog, for the German "Hund". */
  nearest?: ListedWord;
}

/** Half of the starter list's synonyms are this near, and one in 20,000 of its other pairs. */
const SYNONYM_COSINE = 0.96;

/**
 * The text whose meaning stands for a keyword or a term. It names no medium, so that it suits logos and
 * drawings too, and it did best of four wordings on Corel5k's training items.
 */
export function promptFor(term: string): string {
  return `${leafOf(withoutLanguage(term)).replaceAll('_', ' ')} in the picture.`.toLowerCase();
}

export const meanTheSame = (a: Word, b: Word) => dot(a.meaning, b.meaning) >= SYNONYM_COSINE;

/** The starter list decides for two words that it knows, and nearness of meaning for any others. */
export function areSynonyms(a: Word, b: Word): boolean {
  if (a.listed && b.listed) return a.listed === b.listed;
  return meanTheSame(a, b) || formOf(a.text) === formOf(b.text);
}
