import { withoutLanguage } from '../../captions/language';
import { leafOf, termOf } from '../../captions/term';
import { dot } from '../../math/index';
import { formOf } from '../audit/near-terms';
import type { Word } from './word';

const keyOf = (text: string) => formOf(leafOf(termOf(withoutLanguage(text))));

/** The starter words. They are also the background against which any other word is scored. */
export class Lexicon {
  private readonly byForm = new Map<string, Word>();

  constructor(readonly words: Word[]) {
    for (const word of words) {
      for (const text of [word.text, ...(word.listed?.synonyms ?? [])]) this.byForm.set(keyOf(text), word);
    }
  }

  /** The starter word that a keyword or term spells, in any number or spelling, or is a listed synonym of. */
  find(text: string): Word | undefined {
    return this.byForm.get(keyOf(text));
  }

  /** Makes a user's keyword or term ready to be scored. `meaning` is that of `promptFor(text)`. */
  wordFor(text: string, meaning: Float32Array): Word {
    return { text, meaning, listed: this.find(text)?.listed, bias: 0.04 };
  }

  /** Gives the log-odds that a word is true of a picture. Making it costs a dot product for each starter word. */
  scorerFor(picture: Float32Array): (word: Word) => number {
    return (word) => this.roughLogOdds(word, picture);
  }

  /** The log-odds from one dot product, for ordering many pictures by one word. */
  roughLogOdds(word: Word, picture: Float32Array): number {
    return 100 * (dot(word.meaning, picture) - word.bias) - 7;
  }
}
