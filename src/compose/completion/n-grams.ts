import { LRUCache } from 'lru-cache';
import type { SentenceCorpus, WordIds } from './corpus';

/** The bigram graph, which links each word to those that follow it. */
class BigramGraph {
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
    const [followers, similar, lifts] = [0, 1, 2].map(() => new Float64Array(incoming.length));
    let total = 0;
    for (let pair = 0; pair < weights.length; pair++) {
      total += weights[pair];
      if (firsts[pair] === word) followers[seconds[pair]] = weights[pair] / incoming[seconds[pair]];
    }
    for (let pair = 0; pair < weights.length; pair++)
      if (firsts[pair] !== word) similar[firsts[pair]] += followers[seconds[pair]] * weights[pair];
    for (let pair = 0; pair < weights.length; pair++)
      lifts[seconds[pair]] += (similar[firsts[pair]] * weights[pair]) / outgoing[firsts[pair]];
    normaliseSum(lifts);
    for (let id = 0; id < lifts.length; id++) if (lifts[id] > 0) lifts[id] *= total / incoming[id];
    return lifts;
  }
}

/** The words of context in a 4-gram. */
const CONTEXT = 3;

/** Kneser-Ney's discount, which is taken from each count. It was set by hand. */
const DISCOUNT = 0.85;
/** A pseudo-count for each context, whose probability goes to the shorter context. */
const CONCENTRATION = 0.3;

/** Calls `found` with each place that follows the history's last word, and how many words agree before it. */
export function eachFollower(
  sentence: WordIds,
  history: number[],
  found: (at: number, agreeing: number) => void,
): void {
  const last = history.length - 1;
  for (let at = 1; at < sentence.length; at++) {
    if (sentence[at - 1] !== history[last]) continue;
    const most = Math.min(CONTEXT, at, history.length);
    let agreeing = 1;
    while (agreeing < most && sentence[at - 1 - agreeing] === history[last - agreeing]) agreeing++;
    found(at, agreeing);
  }
}

/** The chance of each word after a history, by interpolated Kneser-Ney (Chen and Goodman, 1998). */
export function kneserNey({ words }: SentenceCorpus, history: number[]): Float64Array {
  const longest = Math.min(CONTEXT, history.length);
  const orders = Array.from({ length: longest }, () => ({
    counts: new Float64Array(words.length),
    seen: new Set<number>(),
  }));
  for (const sentence of words[history[history.length - 1]]?.sentences ?? []) {
    eachFollower(sentence, history, (at, agreeing) => {
      for (let length = 1; length <= agreeing; length++) {
        const { counts, seen } = orders[length - 1];
        // Continuation counts: below the highest order, an n-gram counts once for each word that precedes it.
        if (length < longest) {
          const pair = sentence[at - 1 - length] * words.length + sentence[at];
          if (seen.has(pair)) continue;
          seen.add(pair);
        }
        counts[sentence[at]]++;
      }
    });
  }

  const probabilities = new Float64Array(words.length);
  for (let id = 0; id < words.length; id++) probabilities[id] = words[id].before.size;
  normaliseSum(probabilities);
  for (const { counts } of orders) {
    let [total, distinct] = [0, 0];
    for (let id = 0; id < counts.length; id++) {
      total += counts[id];
      if (counts[id] > 0) distinct++;
    }
    if (total === 0) break;
    for (let id = 0; id < counts.length; id++)
      probabilities[id] =
        (Math.max(0, counts[id] - DISCOUNT) + (DISCOUNT * distinct + CONCENTRATION) * probabilities[id]) /
        (total + CONCENTRATION);
  }
  return probabilities;
}

/** Skip-bigram counts: how often each word stands two places after this one. */
function skipBigrams({ words }: SentenceCorpus, word: number): { counts: Float64Array; total: number } {
  const counts = new Float64Array(words.length);
  let total = 0;
  for (const sentence of words[word]?.sentences ?? []) {
    for (let at = 2; at < sentence.length; at++) {
      if (sentence[at - 2] !== word) continue;
      counts[sentence[at]]++;
      total++;
    }
  }
  return { counts, total };
}

/** The commonest contexts take longest to count, and are met in every caption. */
const KEPT_CONTEXTS = 48;

const keeping = <Key extends string | number, Value extends object>(make: (key: Key) => Value) => {
  const cache = new LRUCache<Key, Value>({ max: KEPT_CONTEXTS, memoMethod: make });
  return (key: Key) => cache.memo(key);
};

const statistics = new WeakMap<SentenceCorpus, NGrams>();

/** What one state of a corpus says of the next word, for any picture. Its arrays are shared, and end before any later word. */
export class NGrams {
  private readonly version: number;
  private readonly afterContext: (context: string) => Float64Array;
  readonly liftsAfter: (word: number) => Float64Array;
  readonly skipsAfter: (word: number) => ReturnType<typeof skipBigrams>;

  private constructor(corpus: SentenceCorpus) {
    const pairs = new BigramGraph(corpus);
    this.version = corpus.version;
    this.afterContext = keeping((context: string) => kneserNey(corpus, context.split(',').map(Number)));
    this.liftsAfter = keeping((word: number) => pairs.liftsAfter(word));
    this.skipsAfter = keeping((word: number) => skipBigrams(corpus, word));
  }

  static of(corpus: SentenceCorpus): NGrams {
    const known = statistics.get(corpus);
    const nGrams = known?.version === corpus.version ? known : new NGrams(corpus);
    statistics.set(corpus, nGrams);
    return nGrams;
  }

  chancesAfter(history: number[]): Float64Array {
    return this.afterContext(history.slice(-CONTEXT).join());
  }
}

export function normaliseSum(probabilities: Float64Array): void {
  let total = 0;
  for (let id = 0; id < probabilities.length; id++) total += probabilities[id];
  if (total > 0) for (let id = 0; id < probabilities.length; id++) probabilities[id] /= total;
}
