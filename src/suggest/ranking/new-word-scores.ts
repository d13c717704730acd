/** Puts the words that no caption has on the scale of the terms in use. */

/** A starter word, or a word from the user's list, with what the picture alone says of it. */
export interface NewWord {
  meaning?: Float32Array;
  /** Its chance in a collection with no captions. */
  chance: number;
  /** Whether it is from the user's own list. */
  listed?: boolean;
}

/** As many keywords, all of them new, count beside the real ones, so that the estimate starts at 1. */
const FIRST_KEYWORDS = 5;

/** The chance that the next keyword is a new word: the share of keywords that were used once (Good, 1953). */
export function noveltyOf(counts: Int32Array): number {
  let [once, all] = [FIRST_KEYWORDS, FIRST_KEYWORDS];
  for (const count of counts) {
    all += count;
    if (count === 1) once++;
  }
  return once / all;
}
