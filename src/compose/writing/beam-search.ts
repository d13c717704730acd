/** Beam search over the writing model, a sentence at a time, with each step's choices reweighted. */
import { TopK } from '../../math/index';
import { endsSentence } from './clauses';
import type { PictureModel } from './writers';

/** An answer so far. */
export interface AnswerHypothesis {
  tokens: number[];
  /** With the space that the model begins with. */
  text: string;
  /** Where the sentence that is being written starts in `text`. */
  start: number;
  /** The sum of the steered log probabilities of that sentence's steps. */
  score: number;
  /** For each of those steps, where its token ends in `text` and what the model alone made of it. */
  steps: { end: number; logProbability: number }[];
  /** Whether the model has ended its answer. */
  hasEnded?: boolean;
}

/** For a hypothesis, what to add to the log probability of the token that makes a text, or with none ends it. */
export type Steering = (
  hypothesis: AnswerHypothesis,
) => (text: string | undefined, logProbability: number) => number;

export interface SentenceSearch {
  model: PictureModel;
  instruction: string;
  steering: Steering;
  /** The answer must begin with one of these, which may end inside a word. */
  openings: string[];
  width: number;
  mostTokens: number;
  /** A sentence with fewer is kept, but the search goes on for longer ones. */
  fewestTokens: number;
  signal?: AbortSignal;
  onStep?(best: AnswerHypothesis): void;
}

/** Only tokens that the model finds plausible are steered among, so that the collection cannot make it lie. */
const PLAUSIBLE = { tokens: 10, belowBest: Math.log(0.02) };
/** How many tokens are looked through for those that fit an opening, or where all the plausible ones are barred. */
const WIDE_SEARCH = 400;
/** Each further child of one hypothesis pays this, which keeps the beam varied (Li and Jurafsky, 2016). */
const SIBLING_COST = 0.3;
/** A hypothesis this far behind the best is not worth its place in the batch. */
const HOPELESS = 4;

export function hypothesisOf(model: PictureModel, text: string, start = 0): AnswerHypothesis {
  return { tokens: text ? model.encode(text) : [], text, start, score: 0, steps: [] };
}

function likeliest(logProbabilities: Float32Array, count: number): number[] {
  const best = new TopK(count);
  for (let token = 0; token < logProbabilities.length; token++) best.offer(token, logProbabilities[token]);
  return [...best.take().ids];
}

const logSum = (logs: number[]) => Math.log(logs.reduce((total, each) => total + Math.exp(each), 0));

function childrenOf(
  parent: AnswerHypothesis,
  next: Float32Array,
  search: SentenceSearch,
): AnswerHypothesis[] {
  const { model, openings, steering } = search;
  const isOpen = openings.length === 0 || openings.some((opening) => parent.text.startsWith(opening));
  const steer = steering(parent);
  const optionsAmong = (tokens: number[]) => {
    // The likeliest come first, so a barred name is known before it can slip in without its capitals.
    const barred = new Set<string>();
    return tokens.flatMap((token) => {
      if (!Number.isFinite(next[token])) return [];
      const hasEnded = token === model.endToken;
      const text = hasEnded ? parent.text : model.decode([...parent.tokens, token]);
      const isOnTheWay = text !== parent.text && openings.some((opening) => opening.startsWith(text));
      if (!isOpen && !isOnTheWay && !openings.some((opening) => text.startsWith(opening))) return [];
      const bias = isOnTheWay ? 0 : steer(hasEnded ? undefined : text, next[token]);
      const spelling = text.slice(parent.text.length).toLowerCase();
      if (bias === -Infinity) barred.add(spelling);
      return barred.has(spelling) ? [] : { token, text, hasEnded, bias, logProbability: next[token] };
    });
  };

  let options = isOpen ? optionsAmong(likeliest(next, PLAUSIBLE.tokens)) : [];
  if (options.length === 0) {
    const spelt = openings
      .filter((opening) => !isOpen && opening.startsWith(parent.text))
      .map((opening) => model.encode(opening.slice(parent.text.length))[0]);
    options = optionsAmong([...new Set([...likeliest(next, WIDE_SEARCH), ...spelt])]);
  }
  const best = Math.max(...options.map(({ logProbability }) => logProbability));
  options = options.filter(({ logProbability }) => logProbability >= best + PLAUSIBLE.belowBest);

  // Steering shares out the probability that the options have. That which an opening rules out is no loss.
  const mass = logSum(options.map(({ logProbability }) => logProbability));
  const steered = logSum(options.map(({ logProbability, bias }) => logProbability + bias));
  const ruledOut = isOpen ? 0 : mass;
  return options
    .map(({ token, text, hasEnded, bias, logProbability }) => ({
      tokens: hasEnded ? parent.tokens : [...parent.tokens, token],
      text,
      start: parent.start,
      score: parent.score + logProbability + bias - steered + mass - ruledOut,
      steps: [...parent.steps, { end: text.length, logProbability: logProbability - ruledOut }],
      hasEnded,
    }))
    .sort((a, b) => b.score - a.score)
    .map((child, rank) => ({ ...child, score: child.score - rank * SIBLING_COST }));
}

/** The score for each token, by which sentences of different lengths are compared. */
export const meanScore = ({ score, steps }: AnswerHypothesis) => score / Math.max(1, steps.length);

/** For each beginning, ways to finish its sentence, best first. All the beams run as one batch. */
export async function searchSentence(
  beginnings: AnswerHypothesis[],
  search: SentenceSearch,
): Promise<AnswerHypothesis[][]> {
  const { model, instruction, openings, width, signal } = search;
  const beams = beginnings.map((beginning) => ({ live: [beginning], finished: [] as AnswerHypothesis[] }));
  const isFinished = ({ text, start, hasEnded }: AnswerHypothesis) =>
    hasEnded || (endsSentence(text.slice(start)) && !openings.some((opening) => opening.startsWith(text)));
  for (let step = 0; step < search.mostTokens; step++) {
    const live = beams.flatMap((beam) => beam.live);
    if (live.length === 0) break;
    signal?.throwIfAborted();
    const next = await model.next(
      instruction,
      live.map(({ tokens }) => tokens),
      signal,
    );
    for (const beam of beams) {
      const children = beam.live
        .flatMap((parent) => childrenOf(parent, next[live.indexOf(parent)], search))
        .sort((a, b) => b.score - a.score);
      const kept = children.filter(({ score }) => score > children[0].score - HOPELESS);
      beam.finished.push(...kept.slice(0, width).filter(isFinished));
      const longEnough = beam.finished.filter(({ steps }) => steps.length >= search.fewestTokens);
      beam.live =
        longEnough.length >= width ? [] : kept.filter((child) => !isFinished(child)).slice(0, width);
    }
    const [leading] = [...beams[0].finished, ...beams[0].live].sort((a, b) => meanScore(b) - meanScore(a));
    if (leading) search.onStep?.(leading);
  }
  return beams.map(({ finished }) => finished.sort((a, b) => meanScore(b) - meanScore(a)));
}
