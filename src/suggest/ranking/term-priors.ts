/** What a picture's meaning says of each term, and how far the captions bear that out. */
import { memoised } from '../../captions/grouping';
import type { Node } from '../../graph/index';
import { addScaled, dot, TopK } from '../../math/index';
import type { Meanings } from '../../protocol/meanings';
import type { ItemGraph } from '../item-graph';
import type { Word } from '../new-words/index';
import { sigmoid } from './logistic';
import type { MeaningSpace } from './meaning-space';
import type { Method } from './method';
import type { Neighbourhood } from './neighbours';
import type { TermList } from './term-list';

/** A term's zero-shot prior for one picture. Its comparisons are differences of cosines with the term's meaning. */
export interface TermPrior {
  /** From 0 to 1: how well the term's meaning fits the items that have it. A trigger word's or a name's does not. */
  trust: number;
  /** How readily people say it, from 1 to 4. */
  commonness: number;
  /** The picture's cosine less the one that its neighbours' weights predict, which their votes already account for. */
  residual: number;
  /** Less that of the nearest items with the term. */
  againstHolders: number;
  /** Less the term's usual one, and then less the best such excess of any term. */
  againstBest: number;
}

export const NO_PRIOR: TermPrior = {
  trust: 0,
  commonness: 1,
  residual: 0,
  againstHolders: 0,
  againstBest: 0,
};

/** SigLIP 2's typical cosine of a term with any picture, and with one that has it, on Corel5k and Flickr8k. */
const USUAL_COSINE = 0.02;
const HOLDER_COSINE = 0.09;

/** So many terms, by their cosine and again by their votes, are compared with other items than the picture. */
const SHORTLIST = 150;
const HOLDERS = 4;

/** Trust is a half where the holders' cosine and its excess over the usual one add up to this. */
const HALF_TRUSTED = 0.07;
const TRUST_SLOPE = 50;

/** So many terms, those that fit the picture best, may be raised by their zero-shot confidence. */
const RAISED_TERMS = 30;
/** The most that is made up of the gap in log-odds, and the number of captions by which that has fallen to nothing. */
const RAISED = { share: 0.85, until: 400 };

interface Sources extends Pick<Method, 'commonnessOf' | 'lexicon'> {
  graph: ItemGraph;
  list: TermList;
  counts: Int32Array;
  meanings: Meanings;
}

/** One picture's meaning beside those of its captioned neighbours. */
export class PicturePriors {
  /** By id, for the terms that have a meaning. */
  readonly byTerm = new Map<number, TermPrior>();
  /** A term as a word, with the log-odds that it would have if there were no captions. */
  readonly zeroShotOf: (id: number) => { word: Word; logOdds: number } | undefined;
  private readonly bestFitting: Set<number>;
  /** The meaning that the neighbours' weights predict, with the rest of the weight left to the mean. */
  private readonly predicted: Float32Array;
  private readonly unpredicted: number;

  constructor(
    { graph, list, counts, meanings, commonnessOf, lexicon }: Sources,
    space: MeaningSpace,
    private readonly picture: Float32Array,
    { item, links, cosines }: Neighbourhood & { item: Node },
  ) {
    const holders = new Map<number, { vote: number; meanings: Float32Array[] }>();
    this.predicted = new Float32Array(picture.length);
    let rest = 1;
    const nearestFirst = links.toSorted(([a], [b]) => (cosines.get(b) ?? 0) - (cosines.get(a) ?? 0));
    for (const [other, weight] of nearestFirst) {
      const meaning = meanings.ofItem(graph.label(other));
      if (!meaning) continue;
      addScaled(this.predicted, meaning, weight);
      rest -= weight;
      for (const id of list.idsIn(other)) {
        const held = holders.get(id) ?? { vote: 0, meanings: [] };
        holders.set(id, held);
        held.vote += weight;
        if (held.meanings.length < HOLDERS) held.meanings.push(meaning);
      }
    }
    addScaled(this.predicted, space.mean, rest);
    this.unpredicted = rest * space.rest;

    const own = list.idsIn(item);
    const ids = list.withMeanings(meanings).filter((id) => counts[id] > Number(own.includes(id)));
    const fits = new Float32Array(list.terms.length);
    const terms = ids.map((id) => list.terms[id]);
    for (const [at, cosine] of meanings.termCosines(picture, terms).entries()) fits[ids[at]] = cosine;
    const best = (among: number[], score: (id: number) => number) => {
      const top = new TopK(SHORTLIST, (a, b) => list.terms[a] < list.terms[b]);
      for (const id of among) top.offer(id, score(id));
      return top.take().ids;
    };
    const byFit = best(ids, (id) => fits[id]);
    this.bestFitting = new Set(byFit.slice(0, RAISED_TERMS));
    let logOddsOf: ((word: Word) => number) | undefined;
    this.zeroShotOf = memoised((id: number) => {
      const meaning = meanings.ofTerm(list.terms[id]);
      if (!meaning) return undefined;
      const word = lexicon().wordFor(list.terms[id], meaning);
      logOddsOf ??= lexicon().scorerFor(picture);
      return { word, logOdds: logOddsOf(word) };
    });
    const shortlist = new Set([
      ...byFit,
      ...best(
        ids.filter((id) => holders.has(id)),
        (id) => holders.get(id)?.vote ?? 0,
      ),
    ]);

    let bestExcess = 0;
    for (const id of ids) {
      const meaning = shortlist.has(id) ? meanings.ofTerm(list.terms[id]) : undefined;
      const examples = holders.get(id)?.meanings;
      const usual = meaning ? dot(space.mean, meaning) + space.rest * USUAL_COSINE : USUAL_COSINE;
      const held =
        meaning && examples
          ? examples.reduce((sum, example) => sum + dot(example, meaning), 0) / examples.length
          : HOLDER_COSINE;
      bestExcess = Math.max(bestExcess, fits[id] - usual);
      const residual = fits[id] - (meaning ? this.predictedFor(meaning) : USUAL_COSINE);
      this.byTerm.set(id, {
        trust: sigmoid(TRUST_SLOPE * (2 * held - usual - HALF_TRUSTED)),
        commonness: commonnessOf(list.terms[id]),
        residual,
        againstHolders: fits[id] - held,
        againstBest: fits[id] - usual,
      });
    }
    for (const prior of this.byTerm.values()) prior.againstBest -= bestExcess;
  }

  /**
   * Raises a term's log-odds towards its zero-shot ones. Otherwise a word that the picture plainly shows would lose
   * most of its confidence by being used once, and so becoming a rare term.
   */
  raised(id: number, logOdds: number, captions: number): number {
    if (captions >= RAISED.until || !this.bestFitting.has(id)) return logOdds;
    const gap = Math.max(0, (this.zeroShotOf(id)?.logOdds ?? logOdds) - logOdds);
    const { trust } = this.byTerm.get(id) ?? NO_PRIOR;
    return logOdds + RAISED.share * (1 - Math.sqrt(captions / RAISED.until)) * trust * gap;
  }

  /** The `residual` of any word. */
  residualOf(meaning: Float32Array): number {
    return dot(this.picture, meaning) - this.predictedFor(meaning);
  }

  private predictedFor(meaning: Float32Array): number {
    return dot(this.predicted, meaning) + this.unpredicted * USUAL_COSINE;
  }
}
