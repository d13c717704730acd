/** Puts the words that no caption has on the scale of the terms in use. */
import { dot, TopK } from '../../math/index';
import { scarcityOf } from './features';
import { sigmoid } from './logistic';
import type { Ranking } from './ranking';

/** A starter word, or a word from the user's list, with what the picture alone says of it. */
export interface NewWord {
  meaning?: Float32Array;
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

/** The walk goes on from this many of the terms in use, the item's likeliest. */
const WALKED_TERMS = 8;
/** Two words are linked by meaning from the first cosine on, and fully from the second. */
const LINKED = { from: 0.78, fully: 0.82 };

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

const linkOf = (a: Float32Array, b: Float32Array) =>
  clamp((dot(a, b) - LINKED.from) / (LINKED.fully - LINKED.from), 0, 1);

/**
 * The walk's last step. It has gone from the item through its neighbours to their terms, and goes on along the
 * links between meanings. Gives the mass on those terms that fails to reach a word.
 */
function walkToWords(ranking: Ranking, file: string, given: string[]): (word: Float32Array) => number {
  const { meanings, restart } = ranking.method;
  if (restart === 1) return () => 0;
  const chances = ranking.scores(file, given);
  const best = new TopK(WALKED_TERMS, (a, b) => ranking.terms[a] < ranking.terms[b]);
  for (let id = 0; id < chances.length; id++) if (chances[id] > 0) best.offer(id, chances[id]);
  const reached = [...best.take().ids].flatMap((id) => {
    const meaning = meanings?.ofTerm(ranking.terms[id]);
    return meaning ? [{ meaning, mass: chances[id] }] : [];
  });
  return (word) => reached.reduce((sum, { meaning, mass }) => sum + mass * (1 - linkOf(meaning, word)), 0);
}

/**
 * What captions add to a word's log-odds, fitted on starter words for Flickr8k's training pictures and on Corel5k's
 * word list. A word that has not come up so far is less likely, unless this picture shows it more than they did.
 */
const WEIGHTS = { bias: -2.5, zeroShot: -0.5, residual: 36, unreached: -1.2 };
/** The fit saw little beyond these. */
const MOST = { residual: 0.16, unreached: 1.5 };

export function scoreNewWords(ranking: Ranking, file: string, given: string[], words: NewWord[]): number[] {
  const item = ranking.graph.objectNode(file);
  const captions = ranking.captionsBeside(item) - 1;
  if (captions === 0) return words.map(({ chance }) => chance);
  // The chance that a caption of the usual length brings a new word. A list's words were chosen to be used.
  const bringsOne = 1 - (1 - ranking.noveltyBeside(item)) ** (ranking.usage.keywords / captions);
  const priors = item === undefined ? undefined : ranking.votes.evidenceOf(item).priors;
  const unreached = priors && walkToWords(ranking, file, given);
  const learned = 1 - scarcityOf(captions);
  return words.map(({ meaning, chance, listed }) => {
    const fade = listed ? Math.sqrt(bringsOne) : bringsOne;
    if (!priors || !unreached || !meaning || chance === 0 || chance === 1) return fade * chance;
    const zeroShot = Math.log(chance / (1 - chance));
    const residual = clamp(priors.residualOf(meaning), -MOST.residual, MOST.residual);
    const taught =
      learned * (WEIGHTS.bias + WEIGHTS.zeroShot * zeroShot + WEIGHTS.residual * residual) +
      WEIGHTS.unreached * Math.min(MOST.unreached, unreached(meaning));
    return fade * sigmoid(zeroShot + taught);
  });
}
