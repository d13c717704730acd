/** Puts the words that no caption has on the scale of the terms in use. */
import type { Word } from '../new-words/index';
import { scarcityOf } from './features';
import { sigmoid } from './logistic';
import type { Ranking } from './ranking';
import { walkToWords } from './word-walk';

/** A starter word, or a word from the user's list, with what the picture alone says of it. */
export interface NewWord {
  word: Word;
  /** Its chance in a collection with no captions. */
  chance: number;
  /** Whether it is from the user's own list. */
  listed?: boolean;
}

/** How many keywords the captions have, and how many of those are their term's only use. */
export interface Usage {
  keywords: number;
  once: number;
}

export function usageOf(counts: Int32Array): Usage {
  let [keywords, once] = [0, 0];
  for (let id = 0; id < counts.length; id++) {
    keywords += counts[id];
    if (counts[id] === 1) once++;
  }
  return { keywords, once };
}

/** As many keywords, all of them new, count beside the real ones, so that the estimate starts at 1. */
const FIRST_KEYWORDS = 5;

/**
 * The chance that the next keyword is a new word: the share of keywords that were used once (Good, 1953).
 * `hidden` has the counts of the terms of a caption that is left out.
 */
export function noveltyOf({ keywords, once }: Usage, hidden: number[]): number {
  const having = (count: number) => hidden.filter((each) => each === count).length;
  return (once - having(1) + having(2) + FIRST_KEYWORDS) / (keywords - hidden.length + FIRST_KEYWORDS);
}

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

/**
 * What captions add to a word's log-odds, fitted on Flickr8k's and Corel5k's training pictures, with and without
 * a list. A word that has not come up so far is less likely, unless this picture shows it more than they did.
 */
const WEIGHTS = { bias: -2.4, zeroShot: -0.4, residual: 31, walk: 0.8 };
/** The fit saw little beyond this. */
const MOST_RESIDUAL = 0.16;
/** Words fade by the chance that so many more captions bring a new one. */
const NEXT_CAPTIONS = 2;

export function scoreNewWords(ranking: Ranking, file: string, given: string[], words: NewWord[]): number[] {
  const item = ranking.graph.objectNode(file);
  const captions = ranking.captionsBeside(item) - 1;
  if (captions === 0) return words.map(({ chance }) => chance);
  const keywords = (NEXT_CAPTIONS * ranking.usage.keywords) / captions;
  const bringsOne = 1 - (1 - ranking.noveltyBeside(item)) ** keywords;
  // A list's words were chosen to be used.
  const faded = (chance: number, listed?: boolean) => chance * (listed ? Math.sqrt(bringsOne) : bringsOne);
  const priors = item === undefined ? undefined : ranking.votes.evidenceOf(item).priors;
  if (item === undefined || !priors) return words.map(({ chance, listed }) => faded(chance, listed));
  const massOf = walkToWords(ranking, item, given);
  const learned = 1 - scarcityOf(captions);
  return words.map(({ word, chance, listed }) => {
    if (chance === 0 || chance === 1) return faded(chance, listed);
    const zeroShot = Math.log(chance / (1 - chance));
    const residual = clamp(priors.residualOf(word.meaning), -MOST_RESIDUAL, MOST_RESIDUAL);
    const taught = learned * (WEIGHTS.bias + WEIGHTS.zeroShot * zeroShot + WEIGHTS.residual * residual);
    return faded(sigmoid(zeroShot + taught + WEIGHTS.walk * massOf(word)), listed);
  });
}
