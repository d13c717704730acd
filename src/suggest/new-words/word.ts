import { withoutLanguage } from '../../captions/language';
import { dot } from '../../math/index';
import { formOf } from '../audit/near-terms';

/** A starter word, a word of a user's list or a term, with what is needed to score it from meanings alone. */
export interface Word {
  text: string;
  /** The meaning of `promptFor(text)`. */
  meaning: Float32Array;
  /** What the starter list says of this word, or of a synonym of it. */
  listed?: ListedWord;
  /** The word's cosine with a picture that has nothing to do with it. */
  bias: number;
}

/** One line of the starter list. */
export interface ListedWord {
  text: string;
  kind: string;
  /** How readily people say it, from 1 (heron) to 4 (dog). */
  commonness: number;
  broader?: string;
  synonyms: string[];
}

const SYNONYM_COSINE = 0.96;

/** The text whose meaning stands for a keyword or a term. */
export function promptFor(term: string): string {
  return `${withoutLanguage(term).split('|').at(-1)?.replaceAll('_', ' ')} in the picture.`.toLowerCase();
}

/** The starter list decides for two words that it knows, and nearness of meaning for any others. */
export function areSynonyms(a: Word, b: Word): boolean {
  if (a.listed && b.listed) return a.listed === b.listed;
  return formOf(a.text) === formOf(b.text) || dot(a.meaning, b.meaning) >= SYNONYM_COSINE;
}
