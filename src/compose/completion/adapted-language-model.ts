import type { SentenceCorpus, Text, WordIds } from './corpus';
import { eachFollower, NGrams, normaliseSum } from './n-grams';

interface WeightedText {
  text: Text;
  weight: number;
}

/** How likely a word is for this picture, and for any. Undefined for a word that is no term. `id` is the corpus's. */
export type TermChances = (key: string, id: number) => { confidence: number; frequency: number } | undefined;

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
  private readonly nGrams: NGrams;
  /** Each word's share of the neighbours' words, and of the corpus. */
  private readonly shares: Float64Array;
  private readonly frequencies: Float64Array;
  /** The part of each word's score that those two give. */
  private readonly priors: Float64Array;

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
    this.nGrams = NGrams.of(corpus);
    this.frequencies = new Float64Array(corpus.words.map(({ count }) => (count + 0.5) / corpus.size));
    this.shares = new Float64Array(corpus.words.length);
    for (const { sentence, weight } of this.near)
      for (let at = 1; at < sentence.length; at++) this.shares[sentence[at]] += weight;
    normaliseSum(this.shares);
    this.priors = this.frequencies.map(
      (frequency, id) =>
        WEIGHTS.frequency * Math.log(frequency) +
        WEIGHTS.neighbourWords * log(this.shares[id] / frequency, 0.3),
    );
  }

  /** The model given the picture's terms. It caches its distributions, which serve for each letter of a word. */
  given(termOf: TermChances): NextWord {
    const baseScores = this.priors.slice();
    const isTerm = new Uint8Array(baseScores.length);
    for (let id = 0; id < baseScores.length; id++) {
      const term = termOf(this.corpus.words[id].key, id);
      if (!term) continue;
      isTerm[id] = 1;
      baseScores[id] +=
        WEIGHTS.term + WEIGHTS.confidence * Math.log((term.confidence + 0.01) / (term.frequency + 0.01));
    }
    const answers = new Map<string, Float64Array>();
    return (history) => {
      const known = answers.get(history.join());
      if (known) return known;
      const probabilities = this.next(history, baseScores);
      for (const id of new Set(history)) if (isTerm[id]) probabilities[id] *= Math.exp(WEIGHTS.repeatedTerm);
      normaliseSum(probabilities);
      answers.set(history.join(), probabilities);
      return probabilities;
    };
  }

  private next(history: number[], baseScores: Float64Array): Float64Array {
    const padded = (shared: Float64Array) => {
      const own = new Float64Array(this.corpus.words.length);
      own.set(shared);
      return own;
    };
    const probabilities = padded(this.nGrams.chancesAfter(history));
    const smoothed = padded(this.nGrams.liftsAfter(history[history.length - 1]));
    const skips = this.nGrams.skipsAfter(history.at(-2) ?? -1);
    const skipCounts = padded(skips.counts);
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
        (skipCounts[id] / this.frequencies[id] + FREQUENCY_PRIOR) / (skips.total + FREQUENCY_PRIOR);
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
