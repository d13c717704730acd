/** What a picture's meaning says of each term, and how far the captions bear that out. */
import { memoised } from '../../captions/grouping';
import type { Node } from '../../graph/index';
import { addScaled, addWeighted, dot, dotEach, mean, sum, TopK } from '../../math/index';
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
const trustOf = (held: number, usual: number) => sigmoid(TRUST_SLOPE * (2 * held - usual - HALF_TRUSTED));
const USUAL_TRUST = trustOf(HOLDER_COSINE, USUAL_COSINE);

/** So many terms, those that fit the picture best, may be raised by their zero-shot confidence. */
const RAISED_TERMS = 30;
/** The most that is made up of the gap in log-odds, and the number of captions by which that has fallen to nothing. */
const RAISED = { share: 0.85, until: 400 };

interface Sources extends Pick<Method, 'commonnessOf' | 'lexicon'> {
  graph: ItemGraph;
  list: TermList;
  counts: Int32Array;
  /** By id, the cosines of terms with the mean picture, as far as they have been worked out. */
  usual: Map<number, number>;
  meanings: Meanings;
}

/** The meanings and weights of the neighbours that have one, nearest first, and what those say of each term. */
function neighbourMeanings(
  { graph, list, meanings }: Pick<Sources, 'graph' | 'list' | 'meanings'>,
  { links, cosines }: Neighbourhood,
) {
  const [{ ids, rows }, idByNode] = [list.withMeanings(meanings), list.idsByNode()];
  const [pictures, weights]: [Float32Array[], number[]] = [[], []];
  // By row: the weight of the neighbours that have a term, and the places of the nearest of them.
  const votes = new Float64Array(ids.length);
  const held = new Uint8Array(ids.length);
  const holders = new Uint16Array(HOLDERS * ids.length);
  const nearestFirst = links
    .map(([other, weight]) => ({ other, weight, cosine: cosines.get(other) ?? 0 }))
    .sort((a, b) => b.cosine - a.cosine);
  for (const { other, weight } of nearestFirst) {
    const meaning = meanings.ofItem(graph.label(other));
    if (!meaning) continue;
    const terms = graph.viewOf(other, 'terms');
    for (let at = 0; at < terms.length; at++) {
      const row = rows[idByNode[terms[at]]];
      if (row < 0) continue;
      votes[row] += weight;
      if (held[row] < HOLDERS) holders[HOLDERS * row + held[row]++] = pictures.length;
    }
    pictures.push(meaning);
    weights.push(weight);
  }
  return { pictures, weights, votes, held, holders };
}

/** One picture's meaning beside those of its captioned neighbours. */
export class PicturePriors {
  /** The terms that have a meaning, and that another item has. */
  readonly ids: number[];
  /** A term as a word, with the log-odds that it would have if there were no captions. */
  readonly zeroShotOf: (id: number) => { word: Word; logOdds: number } | undefined;
  private readonly shortlist = new Map<number, TermPrior>();
  /** By id, each term's row in `fits`. */
  private readonly rows: number[];
  /** The picture's cosine with each term. */
  private readonly fits: Float32Array;
  private readonly bestExcess: number;
  private readonly commonnessOf: (id: number) => number;
  private readonly bestFitting: Set<number>;
  /** The meaning that the neighbours' weights predict, with the rest of the weight left to the mean. */
  private readonly predicted: Float32Array;
  private readonly unpredicted: number;

  constructor(
    { graph, list, counts, usual, meanings, commonnessOf, lexicon }: Sources,
    space: MeaningSpace,
    private readonly picture: Float32Array,
    { item, links, cosines }: Neighbourhood & { item: Node },
  ) {
    const { ids: meant, rows, vectors } = list.withMeanings(meanings);
    const own = list.idsIn(item);
    const ids = meant.filter((id) => counts[id] > 1 || (counts[id] === 1 && !own.includes(id)));
    const fits = vectors.cosinesWith(picture);
    [this.ids, this.rows, this.fits] = [ids, rows, fits];
    this.commonnessOf = (id) => commonnessOf(list.terms[id]);

    const { pictures, weights, votes, held, holders } = neighbourMeanings(
      { graph, list, meanings },
      { links, cosines },
    );
    const rest = 1 - sum(weights);
    this.predicted = new Float32Array(picture.length);
    addWeighted(this.predicted, pictures, weights);
    addScaled(this.predicted, space.mean, rest);
    this.unpredicted = rest * space.rest;

    const best = (among: number[], score: (id: number) => number) => {
      const top = new TopK(SHORTLIST, (a, b) => list.terms[a] < list.terms[b]);
      for (const id of among) top.offer(id, score(id));
      return top.take().ids;
    };
    const byFit = best(ids, (id) => fits[rows[id]]);
    this.bestFitting = new Set(byFit.slice(0, RAISED_TERMS));
    let logOddsOf: ((word: Word) => number) | undefined;
    this.zeroShotOf = memoised((id: number) => {
      const meaning = meanings.ofTerm(list.terms[id]);
      if (!meaning) return undefined;
      const word = lexicon().wordFor(list.terms[id], meaning);
      logOddsOf ??= lexicon().scorerFor(picture);
      return { word, logOdds: logOddsOf(word) };
    });
    const byVote = best(
      ids.filter((id) => held[rows[id]] > 0),
      (id) => votes[rows[id]],
    );

    const listed = [...new Set([...byFit, ...byVote])];
    const listedMeanings = listed.map((id) => meanings.ofTerm(list.terms[id]) as Float32Array);
    const predictions = dotEach(this.predicted, listedMeanings);
    for (const [at, id] of listed.entries()) {
      const [row, meaning] = [rows[id], listedMeanings[at]];
      const typical = usual.get(id) ?? dot(space.mean, meaning) + space.rest * USUAL_COSINE;
      usual.set(id, typical);
      const examples: Float32Array[] = [];
      for (let i = 0; i < held[row]; i++) examples.push(pictures[holders[HOLDERS * row + i]]);
      const ofHolders = examples.length > 0 ? mean(dotEach(meaning, examples)) : HOLDER_COSINE;
      this.shortlist.set(id, {
        trust: trustOf(ofHolders, typical),
        commonness: this.commonnessOf(id),
        residual: fits[row] - predictions[at] - this.unpredicted * USUAL_COSINE,
        againstHolders: fits[row] - ofHolders,
        againstBest: fits[row] - typical,
      });
    }
    const excessOf = (id: number) => this.shortlist.get(id)?.againstBest ?? fits[rows[id]] - USUAL_COSINE;
    this.bestExcess = ids.reduce((most, id) => Math.max(most, excessOf(id)), 0);
    for (const prior of this.shortlist.values()) prior.againstBest -= this.bestExcess;
  }

  /** A term beyond the shortlist is compared with typical cosines. */
  of(id: number): TermPrior {
    const row = this.rows[id];
    if (!(row >= 0 && row < this.fits.length)) return NO_PRIOR;
    const fit = this.fits[row];
    return (
      this.shortlist.get(id) ?? {
        trust: USUAL_TRUST,
        commonness: this.commonnessOf(id),
        residual: fit - USUAL_COSINE,
        againstHolders: fit - HOLDER_COSINE,
        againstBest: fit - USUAL_COSINE - this.bestExcess,
      }
    );
  }

  /**
   * Raises a term's log-odds towards its zero-shot ones. Otherwise a word that the picture plainly shows would lose
   * most of its confidence by being used once, and so becoming a rare term.
   */
  raised(id: number, logOdds: number, captions: number): number {
    if (captions >= RAISED.until || !this.bestFitting.has(id)) return logOdds;
    const gap = Math.max(0, (this.zeroShotOf(id)?.logOdds ?? logOdds) - logOdds);
    const { trust } = this.of(id);
    return logOdds + RAISED.share * (1 - Math.sqrt(captions / RAISED.until)) * trust * gap;
  }

  /** The `residual` of any word. */
  residualOf(meaning: Float32Array): number {
    return dot(this.picture, meaning) - dot(this.predicted, meaning) - this.unpredicted * USUAL_COSINE;
  }
}
