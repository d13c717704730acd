import type { Corpus, Sentence, Text } from './corpus';
import { CONTEXT, eachFollower, kneserNey, normalise } from './n-grams';

export interface Neighbour {
  text: Text;
  weight: number;
}

/** How likely a word is for this picture, and for any. Undefined for a word that is no term. */
export type TermChances = (key: string) => { confidence: number; frequency: number } | undefined;

/** The chance of each word, by id, after the ids of a sentence's beginning. */
export type NextWord = (history: number[]) => Float64Array;

/** Chosen on a tenth of Flickr8k's training pictures. */
export const W = {
  nearPrior: 0.3,
  nearPower: 0.5,
  termPower: 0.3,
  repeat: 0.2,
  p1: 0.3,
  p2: 0.3,
  p3: 0.3,
  floor: 0.01,
  direct: 0.01,
};

/** The collection's language model, adapted to one picture. It holds for one state of the corpus. */
export class PictureModel {
  private readonly near: { sentence: Sentence; weight: number }[];
  /** Each word's share of the neighbours' words. */
  private readonly shares: Float64Array;
  private readonly lifts: Float64Array;

  constructor(
    private readonly corpus: Corpus,
    neighbours: Neighbour[],
  ) {
    const total = neighbours.reduce((sum, { weight }) => sum + weight, 0);
    this.near = neighbours.flatMap(({ text, weight }) =>
      corpus
        .sentencesOf(text)
        .map((sentence) => ({ sentence, weight: weight / total / text.sentences.length })),
    );
    this.shares = new Float64Array(corpus.words.length);
    for (const { sentence, weight } of this.near)
      for (const id of sentence.slice(1)) this.shares[id] += weight;
    normalise(this.shares);
    this.lifts = this.shares.map(
      (share, id) => (W.nearPrior + (share * corpus.size) / (corpus.words[id].count + 1)) ** W.nearPower,
    );
  }

  /** The model once the picture's terms are taken into account. */
  given(termOf: TermChances): NextWord {
    const terms = this.corpus.words.map(({ key }) => termOf(key));
    const lifts = this.lifts.map((lift, id) => {
      const term = terms[id];
      return term ? lift * ((term.confidence + W.floor) / (term.frequency + W.floor)) ** W.termPower : lift;
    });
    return (history) => {
      const chances = this.next(history, lifts);
      for (const id of new Set(history)) if (terms[id]) chances[id] *= W.repeat;
      normalise(chances);
      return chances;
    };
  }

  private next(history: number[], lifts: Float64Array): Float64Array {
    const chances = kneserNey(this.corpus, history);
    for (let id = 0; id < chances.length; id++) chances[id] *= lifts[id];
    normalise(chances);
    for (let id = 0; id < chances.length; id++) chances[id] += W.direct * this.shares[id];

    const followers = Array.from({ length: CONTEXT }, (): [id: number, weight: number][] => []);
    for (const { sentence, weight } of this.near) {
      eachFollower(sentence, history, (at, agreeing) => {
        for (let length = 0; length < agreeing; length++) followers[length].push([sentence[at], weight]);
      });
    }
    followers.forEach((found, length) => {
      const prior = [W.p1, W.p2, W.p3][length];
      for (const [id, weight] of found) chances[id] += weight / prior;
      normalise(chances);
    });
    return chances;
  }
}
