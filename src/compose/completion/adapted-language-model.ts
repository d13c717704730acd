import type { SentenceCorpus, Text, WordIds } from './corpus';
import { eachFollower, kneserNey, normalise, twoAfter, WordPairs } from './n-grams';

interface WeightedText {
  text: Text;
  weight: number;
}

/** How likely a word is for this picture, and for any. Undefined for a word that is no term. */
export type TermChances = (key: string) => { confidence: number; frequency: number } | undefined;

/** The chance of each word, by id, after the ids of a sentence's beginning. */
export type NextWord = (history: number[]) => Float64Array;

/** Of a log-linear model, fitted by maximum likelihood on a tenth of Flickr8k's training pictures. */
const WEIGHTS = {
  fourGram: 0.63,
  frequency: 0.33,
  alikeWords: 0.53,
  wordBeforeLast: 0.29,
  neighbourWords: 0.57,
  neighbourPairs: 0.25,
  confidence: 0.53,
  term: -0.37,
  repeatedTerm: -0.83,
};

/** So that a neighbour's word has a chance even if the corpus had no room for it. */
const NEIGHBOURS_FLOOR = 0.001;
/** The counts after the word before last lean to plain frequency by this many words. */
const FREQUENCY_PRIOR = 30;

const log = (ratio: number, floor: number) => Math.log(ratio + floor);

/** The collection's language model, adapted to one picture. It holds for one state of the corpus. */
export class AdaptedLanguageModel {
  private readonly near: { sentence: WordIds; weight: number }[];
  private readonly pairs: WordPairs;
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
    this.pairs = new WordPairs(corpus);
    this.frequencies = Float64Array.from(corpus.words, ({ count }) => (count + 0.5) / corpus.size);
    this.shares = new Float64Array(corpus.words.length);
    for (const { sentence, weight } of this.near)
      for (const id of sentence.slice(1)) this.shares[id] += weight;
    normalise(this.shares);
  }

  /** The model once the picture's terms are known. It keeps its answers, which serve for each letter of a word. */
  given(termOf: TermChances): NextWord {
    const terms = this.corpus.words.map(({ key }) => termOf(key));
    const standing = this.frequencies.map((frequency, id) => {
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
      const chances = this.next(history, standing);
      for (const id of new Set(history)) if (terms[id]) chances[id] *= Math.exp(WEIGHTS.repeatedTerm);
      normalise(chances);
      answers.set(history.join(), chances);
      return chances;
    };
  }

  private next(history: number[], standing: Float64Array): Float64Array {
    const chances = kneserNey(this.corpus, history);
    const alike = this.pairs.liftsAfter(history[history.length - 1]);
    const skipping = twoAfter(this.corpus, history[history.length - 2]);
    const followers = new Float64Array(chances.length);
    let followed = 0;
    for (const { sentence, weight } of this.near) {
      eachFollower(sentence, history, (at) => {
        followers[sentence[at]] += weight;
        followed += weight;
      });
    }
    for (let id = 0; id < chances.length; id++) {
      const chance = chances[id] + NEIGHBOURS_FLOOR * this.shares[id];
      if (chance === 0) continue;
      const skip =
        (skipping.counts[id] / this.frequencies[id] + FREQUENCY_PRIOR) / (skipping.total + FREQUENCY_PRIOR);
      chances[id] = Math.exp(
        standing[id] +
          WEIGHTS.fourGram * Math.log(chance) +
          WEIGHTS.alikeWords * log(alike[id], 0.1) +
          WEIGHTS.wordBeforeLast * log(skip, 0.1) +
          WEIGHTS.neighbourPairs * log(followers[id] / (followed + 0.1) / chance, 1),
      );
    }
    return chances;
  }
}
