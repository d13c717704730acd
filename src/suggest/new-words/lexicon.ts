import { withoutLanguage } from '../../captions/language';
import { leafOf, termOf } from '../../captions/term';
import { addScaled, dot, normalise } from '../../math/index';
import { formOf } from '../audit/near-terms';
import type { ListedWord, Word } from './word';
import { type StarterWord, ZeroShot } from './zero-shot';

/** Of 70 German words, those this near a starter word were nearly all its translations. */
const NEAR_COSINE = 0.5;

const keyOf = (text: string) => formOf(leafOf(termOf(withoutLanguage(text))));

/** The starter words. They are also the background against which any other word is scored. */
export class Lexicon {
  private readonly byForm = new Map<string, StarterWord>();
  private readonly zeroShot: ZeroShot;
  private readonly centre: Float32Array;
  /** Only common words have a prior to lend, and leaving out the rest makes the search three times as quick. */
  private readonly common: { listed: ListedWord; direction: Float32Array }[];
  private readonly directions = new WeakMap<Float32Array, Float32Array>();
  private readonly nearest = new WeakMap<Float32Array, ListedWord | undefined>();
  /** A picture's terms and its new words ask about it in turn, and so does each key pressed. */
  private last?: { picture: Float32Array; scorer: (word: Word) => number };

  constructor(readonly words: StarterWord[]) {
    this.zeroShot = new ZeroShot(words);
    this.centre = new Float32Array(words[0].meaning.length);
    for (const word of words) {
      addScaled(this.centre, word.meaning, 1 / words.length);
      for (const text of [word.text, ...word.listed.synonyms]) this.byForm.set(keyOf(text), word);
    }
    this.common = words
      .filter(({ listed }) => listed.commonness > 1)
      .map(({ listed, meaning }) => ({ listed, direction: this.centred(meaning) }));
  }

  /** The starter word that a keyword or term spells, in any number or spelling, or is a listed synonym of. */
  find(text: string): Word | undefined {
    return this.byForm.get(keyOf(text));
  }

  /** Makes a user's keyword or term ready to be scored. `meaning` is that of `promptFor(text)`. */
  wordFor(text: string, meaning: Float32Array): Word {
    const listed = this.find(text)?.listed;
    const nearest = listed ? undefined : this.nearestTo(meaning);
    const standsIn = !listed || keyOf(listed.text) !== keyOf(text);
    const commonness = Math.max(1, ((listed ?? nearest)?.commonness ?? 1) - Number(standsIn));
    return { text, meaning, commonness, listed, nearest };
  }

  /** Gives the log-odds that a word is true of a picture. Making it costs a dot product for each starter word. */
  scorerFor(picture: Float32Array): (word: Word) => number {
    if (this.last?.picture !== picture) this.last = { picture, scorer: this.zeroShot.scorerFor(picture) };
    return this.last.scorer;
  }

  private nearestTo(meaning: Float32Array): ListedWord | undefined {
    if (this.nearest.has(meaning)) return this.nearest.get(meaning);
    const own = this.centred(meaning);
    const cosines = this.common.map(({ direction }) => dot(own, direction));
    const best = Math.max(...cosines);
    const nearest = best >= NEAR_COSINE ? this.common[cosines.indexOf(best)].listed : undefined;
    this.nearest.set(meaning, nearest);
    return nearest;
  }

  /** Most of a meaning is what all prompts share. This is the direction of the rest, in a shared array. */
  centred(meaning: Float32Array): Float32Array {
    const direction =
      this.directions.get(meaning) ?? normalise(meaning.map((value, i) => value - this.centre[i]));
    this.directions.set(meaning, direction);
    return direction;
  }
}
