import type { SentenceCorpus, Text, WordIds } from './corpus';
import { BigramGraph, eachFollower, kneserNey, normaliseSum, skipBigrams } from './n-grams';

interface WeightedText {
  text: Text;
  weight: number;
}

/** How likely a word is for this picture, and for any. Undefined for a word that is no term. */
export type TermChances = (key: string) => { confidence: number; frequency: number } | undefined;

/** The probability of each word, by id, after the ids of a sentence's beginning. */
export type NextWord = (history: number[]) => Float64Array;

/** The weights of a log-linear model, fitted by maximum likelihood on a tenth of Flickr8k's training pictures. */
const WEIGHTS = {
  fourGram: 0.63,
  frequency: 0.33,
  smoothedBigram: 0.53,
  skipBigram: 0.29,
  neighbourWords: 0.57,
  neighbourPairs: 0.25,
  confidence: 0.53,
  term: -0.37,
  repeatedTerm: -0.83,
};

/** A floor that gives a neighbour's word some probability even if the corpus's sample lacks it. */
const NEIGHBOURS_FLOOR = 0.001;
/** Skip-bigram counts are smoothed towards the unigram frequency with a prior of this many words. */
const FREQUENCY_PRIOR = 30;

const log = (ratio: number, floor: number) => Math.log(ratio + floor);

/** The collection's language model, adapted to one picture. It holds for one state of the corpus. */
export class AdaptedLanguageModel {
  private readonly near: { sentence: WordIds; weight: number }[];
  private readonly pairs: BigramGraph;
  /** Each word's share of the neighbours' words, and of the corpus. */
  private readonly shares: Float64Array;
  private readonly frequencies: Float64Array;

  constructor(
    private readonly corpus: SentenceCorpus,
    neighbours: WeightedText[],
  ) {
    const total = neighbours.reduce((sum, { weight }) => sum + weight, 0);
    this.near = neighbours.flatMap(({ text, weight }) =>
      corpus
        .sentencesOf(text)
        .map((sentence) => ({ sentence, weight: weight / total / text.sentences.length })),
    );
    this.pairs = new BigramGraph(corpus);
    this.frequencies = Float64Array.from(corpus.words, ({ count }) => (count + 0.5) / corpus.size);
    this.shares = new Float64Array(corpus.words.length);
    for (const { sentence, weight } of this.near)
      for (const id of sentence.slice(1)) this.shares[id] += weight;
    normaliseSum(this.shares);
  }

  /** The model given the picture's terms. It caches its distributions, which serve for each letter of a word. */
  given(termOf: TermChances): NextWord {
    const terms = this.corpus.words.map(({ key }) => termOf(key));
    const baseScores = this.frequencies.map((frequency, id) => {
      const term = terms[id];
      return (
        WEIGHTS.frequency * Math.log(frequency) +
        WEIGHTS.neighbourWords * log(this.shares[id] / frequency, 0.3) +
        (term
          ? WEIGHTS.term + WEIGHTS.confidence * (log(term.confidence, 0.01) - log(term.frequency, 0.01))
          : 0)
      );
    });
    const answers = new Map<string, Float64Array>();
    return (history) => {
      const known = answers.get(history.join());
      if (known) return known;
      const probabilities = this.next(history, baseScores);
      for (const id of new Set(history)) if (terms[id]) probabilities[id] *= Math.exp(WEIGHTS.repeatedTerm);
      normaliseSum(probabilities);
      answers.set(history.join(), probabilities);
      return probabilities;
    };
  }

  private next(history: number[], baseScores: Float64Array): Float64Array {
    const probabilities = kneserNey(this.corpus, history);
    const smoothed = this.pairs.liftsAfter(history[history.length - 1]);
    const skipCounts = skipBigrams(this.corpus, history[history.length - 2]);
    const followers = new Float64Array(probabilities.length);
    let followed = 0;
    for (const { sentence, weight } of this.near) {
      eachFollower(sentence, history, (at) => {
        followers[sentence[at]] += weight;
        followed += weight;
      });
    }
    for (let id = 0; id < probabilities.length; id++) {
      const probability = probabilities[id] + NEIGHBOURS_FLOOR * this.shares[id];
      if (probability === 0) continue;
      const skip =
        (skipCounts.counts[id] / this.frequencies[id] + FREQUENCY_PRIOR) /
        (skipCounts.total + FREQUENCY_PRIOR);
      probabilities[id] = Math.exp(
        baseScores[id] +
          WEIGHTS.fourGram * Math.log(probability) +
          WEIGHTS.smoothedBigram * log(smoothed[id], 0.1) +
          WEIGHTS.skipBigram * log(skip, 0.1) +
          WEIGHTS.neighbourPairs * log(followers[id] / (followed + 0.1) / probability, 1),
      );
    }
    return probabilities;
  }
}
