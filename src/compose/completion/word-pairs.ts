import type { SentenceCorpus } from './corpus';
import { normalise } from './n-grams';

/** The graph that links each word to those that follow it. */
export class WordPairs {
  private readonly firsts: number[] = [];
  private readonly seconds: number[] = [];
  private readonly weights: number[] = [];
  private readonly outgoing: Float64Array;
  private readonly incoming: Float64Array;

  constructor({ words }: SentenceCorpus) {
    this.outgoing = new Float64Array(words.length);
    this.incoming = new Float64Array(words.length);
    words.forEach(({ before }, second) => {
      before.forEach((count, first) => {
        const weight = Math.sqrt(count);
        this.firsts.push(first);
        this.seconds.push(second);
        this.weights.push(weight);
        this.outgoing[first] += weight;
        this.incoming[second] += weight;
      });
    });
  }

  /**
   * How much likelier than usual each word is after words that are used like this one. A walk goes forward,
   * back to another word, and forward again (co-occurrence smoothing: Essen and Steinbiss, 1992).
   */
  liftsAfter(word: number): Float64Array {
    const { firsts, seconds, weights, outgoing, incoming } = this;
    const [followers, alike, lifts] = [0, 1, 2].map(() => new Float64Array(incoming.length));
    let total = 0;
    for (let pair = 0; pair < weights.length; pair++) {
      total += weights[pair];
      if (firsts[pair] === word) followers[seconds[pair]] = weights[pair] / incoming[seconds[pair]];
    }
    for (let pair = 0; pair < weights.length; pair++)
      if (firsts[pair] !== word) alike[firsts[pair]] += followers[seconds[pair]] * weights[pair];
    for (let pair = 0; pair < weights.length; pair++)
      lifts[seconds[pair]] += (alike[firsts[pair]] * weights[pair]) / outgoing[firsts[pair]];
    normalise(lifts);
    for (let id = 0; id < lifts.length; id++) if (lifts[id] > 0) lifts[id] *= total / incoming[id];
    return lifts;
  }
}
