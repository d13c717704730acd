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

/** The walk leaves the terms in use from this many, the item's likeliest. */
const WALKED_TERMS = 8;
/** Two words are linked from this cosine on. Unrelated ones lie just below it. */
const LEAST_LINKED = 0.8;

const linkOf = (a: Float32Array, b: Float32Array) =>
  (Math.max(0, dot(a, b) - LEAST_LINKED) / (1 - LEAST_LINKED)) ** 2;

/**
 * The walk's last step. It has gone from the item through its neighbours to their terms, and goes on along the
 * links between meanings. Gives the mass that reaches a word.
 */
export function walkToWords(
  ranking: Ranking,
  file: string,
  given: string[],
): (meaning: Float32Array) => number {
  const { meanings, restart } = ranking.method;
  if (restart === 1) return () => 0;
  const chances = ranking.scores(file, given);
  const best = new TopK(WALKED_TERMS, (a, b) => ranking.terms[a] < ranking.terms[b]);
  for (let id = 0; id < chances.length; id++) if (chances[id] > 0) best.offer(id, chances[id]);
  const reached = [
    ...given.slice(-WALKED_TERMS).map((term) => ({ term, mass: 1 })),
    ...Array.from(best.take().ids, (id) => ({ term: ranking.terms[id], mass: chances[id] })),
  ].flatMap(({ term, mass }) => {
    const meaning = meanings?.ofTerm(term);
    return meaning ? [{ meaning, mass }] : [];
  });
  return (word) => reached.reduce((sum, { meaning, mass }) => sum + mass * linkOf(meaning, word), 0);
}

export function scoreNewWords(ranking: Ranking, file: string, given: string[], words: NewWord[]): number[] {
  const item = ranking.graph.objectNode(file);
  const novelty = ranking.noveltyBeside(item);
  const captions = ranking.captionsBeside(item) - 1;
  const priors = item === undefined || captions === 0 ? undefined : ranking.votes.evidenceOf(item).priors;
  if (!priors) return words.map(({ chance }) => chance * novelty);
  const massOf = walkToWords(ranking, file, given);
  const learned = 1 - scarcityOf(captions);
  return words.map(({ meaning, chance }) => {
    const taught = meaning
      ? 2 * massOf(meaning) + 25 * learned * Math.min(0.1, priors.residualOf(meaning)) - learned
      : 0;
    return novelty * sigmoid(Math.log(chance / (1 - chance)) + taught);
  });
}
