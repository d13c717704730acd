import { mean } from '../../math/index';
import { GRAM_SIZES, keysOf } from './words';

/** A captioned picture near the one to describe. */
export interface CaptionedNeighbour {
  file: string;
  sentences: string[];
  /** Its weight in the kernel ridge regression, which may be negative. */
  weight: number;
  cosine: number;
}

/** A neighbour's sentence, or one spliced from several. */
export interface SentenceDraft {
  text: string;
  keys: string[];
  sources: { neighbour: CaptionedNeighbour; text: string }[];
}

/** This bounds the time. On Flickr8k it takes in about 70 neighbours. */
const MOST_WORDS = 4000;
const MOST_WORDS_EACH = 400;

/** Each neighbour's sentences, the largest weights first. */
export function draftsOf(neighbours: CaptionedNeighbour[]): Map<CaptionedNeighbour, SentenceDraft[]> {
  const drafts = new Map<CaptionedNeighbour, SentenceDraft[]>();
  let total = 0;
  for (const neighbour of neighbours.toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight))) {
    const own: SentenceDraft[] = [];
    let words = 0;
    for (const text of neighbour.sentences) {
      const keys = keysOf(text);
      words += keys.length;
      if (words > MOST_WORDS_EACH) break;
      if (keys.length > 0) own.push({ text, keys, sources: [{ neighbour, text }] });
      total += keys.length;
    }
    if (own.length > 0) drafts.set(neighbour, own);
    if (total > MOST_WORDS) break;
  }
  return drafts;
}

// All chosen on a third of Flickr8k's training pictures, each left out in turn.
/** An n-gram always has the support of its own sentence, so this share of its largest weight is taken off. */
const DISCOUNT = 0.8;
/** A neighbour with a larger weight than this is a near duplicate, whose wording should win. */
const MOST_DISCOUNTED = 0.2;
/** A sentence shorter than this share of the neighbours' mean length is penalised. */
const SHORTEST = 0.7;
const PRECISION_FLOOR = 0.05;
const TERM_REWARD = 0.5;

/** A node of the trie of all the neighbours' n-grams. */
interface NGram {
  /** The sum of the weights of the neighbours that have it, and the largest of those. */
  share: number;
  strongest: number;
  longer?: Map<string, NGram>;
  /** What last counted it, so that a repeat counts once. */
  lastCountedBy?: object;
}

const clamp = (share: number) => Math.min(1, Math.max(0, share));
const expectedMatch = ({ share, strongest }: NGram) =>
  clamp(share - DISCOUNT * Math.min(strongest, MOST_DISCOUNTED));

/** Minimum Bayes risk scoring: the neighbours' captions, with their weights, stand in for the picture's own. */
export class Consensus {
  private readonly root: NGram = { share: 0, strongest: 0 };
  private readonly usualLength: number;

  constructor(
    drafts: Map<CaptionedNeighbour, SentenceDraft[]>,
    /** The calibrated chance of a word that is a term. */
    private readonly chanceOf: (word: string) => number | undefined,
  ) {
    let length = 0;
    let total = 0;
    for (const [neighbour, own] of drafts) {
      for (const { keys } of own) this.add(keys, neighbour);
      const weight = Math.max(0, neighbour.weight);
      length += weight * mean(own.map(({ keys }) => keys.length));
      total += weight;
    }
    this.usualLength = length / total;
  }

  /** The logarithm of the BLEU-4 that a sentence can expect, plus a reward for likely terms. */
  score(keys: string[]): number {
    const precisions = this.matches(keys).map((count, at) => count / Math.max(1, keys.length - at));
    const brevity = Math.min(0, 1 - (SHORTEST * this.usualLength) / keys.length);
    const terms = mean(keys.flatMap((key) => this.chanceOf(key) ?? []));
    return mean(precisions.map((share) => Math.log(share + PRECISION_FLOOR))) + brevity + TERM_REWARD * terms;
  }

  /** The mean probability of a sentence's terms, each capped by its support without its best neighbour. */
  agreement(keys: string[]): number {
    return mean(
      keys.flatMap((key) => {
        const [chance, gram] = [this.chanceOf(key), this.root.longer?.get(key)];
        return chance === undefined || !gram ? [] : Math.min(chance, clamp(gram.share - gram.strongest));
      }),
    );
  }

  /** For each n, how many of the sentence's n-grams are expected in the picture's unknown captions. */
  private matches(keys: string[]): number[] {
    const matches = GRAM_SIZES.map(() => 0);
    for (let start = 0; start < keys.length; start++) {
      let gram: NGram | undefined = this.root;
      for (let at = 0; at < GRAM_SIZES.length; at++) {
        gram = gram.longer?.get(keys[start + at]);
        if (!gram) break;
        if (gram.lastCountedBy !== matches) matches[at] += expectedMatch(gram);
        gram.lastCountedBy = matches;
      }
    }
    return matches;
  }

  private add(keys: string[], neighbour: CaptionedNeighbour): void {
    for (let start = 0; start < keys.length; start++) {
      let gram = this.root;
      for (const key of keys.slice(start, start + GRAM_SIZES.length)) {
        gram.longer ??= new Map();
        const next = gram.longer.get(key) ?? { share: 0, strongest: 0 };
        gram.longer.set(key, next);
        if (next.lastCountedBy !== neighbour) next.share += neighbour.weight;
        next.strongest = Math.max(next.strongest, neighbour.weight);
        next.lastCountedBy = neighbour;
        gram = next;
      }
    }
  }
}
