import type { Node } from '../../graph/index';
import type { ItemGraph } from '../item-graph';
import { publishedWalk } from '../published-walk';
import { ClueFinder, type Clues } from './clues';
import { chanceOf } from './logistic';
import type { Method } from './method';
import { TermList } from './term-list';

/** In the paper's ranking, frequency only orders the terms that the walk did not reach. */
const LAST_RESORT = 1e-9;
/** Nearly all terms of a large vocabulary have fewer items than this, and so share their count with others. */
const SHARED_COUNTS = 512;

/** Scores every term for an item. It holds for one state of the graph, and keeps the walks that it took. */
export class Ranking {
  readonly list: TermList;
  /** By place, like `terms`. A term with a count of 0 has gone, and always scores 0. */
  readonly counts: Int32Array;
  readonly finder: ClueFinder;
  private last?: { query: string; scores: Float64Array };

  constructor(
    readonly graph: ItemGraph,
    readonly method: Method,
  ) {
    this.list = TermList.of(graph);
    this.counts = this.list.counts();
    this.finder = new ClueFinder(graph, method, this.list);
  }

  get terms(): string[] {
    return this.list.terms;
  }

  /**
   * The chance of each term, by place. `given` stands in for the item's saved caption.
   * A term that is given, or that only the saved caption has, scores 0. With no item, its frequency.
   */
  scores(file: string | undefined, given: string[]): Float64Array {
    const query = JSON.stringify([file, given]);
    if (this.last?.query === query) return this.last.scores;
    const item = file === undefined ? undefined : this.graph.objectNode(file);
    const scores = this.frequencies(item);
    for (const term of given) if (this.placeOf(term) >= 0) scores[this.placeOf(term)] = 0;
    if (item !== undefined)
      (this.method.published ? this.asPublished : this.byClues).call(this, scores, item, given);
    this.last = { query, scores };
    return scores;
  }

  /** What `scores` has for a few terms that are not given, at less cost. Not for the paper's ranking. */
  chances(item: Node, given: string[], terms: string[]): number[] {
    const clues = this.finder.clues(item, given);
    const own = this.ownPlaces(item);
    return terms.map((term) => {
      const place = this.placeOf(term);
      const others = (this.counts[place] ?? 0) - Number(own.includes(place));
      return others && chanceOf(this.weightsFor(clues), clues.of(place, others / this.captionsBeside(item)));
    });
  }

  /** The share of the other captions that has each term. */
  frequencies(item: Node | undefined): Float64Array {
    const { counts } = this;
    const captions = this.captionsBeside(item);
    const frequencies = new Float64Array(counts.length);
    for (let place = 0; place < counts.length; place++) frequencies[place] = counts[place] / captions;
    for (const place of this.ownPlaces(item)) frequencies[place] = (counts[place] - 1) / captions;
    return frequencies;
  }

  placeOf(term: string): number {
    return this.list.placeOf(term);
  }

  private ownPlaces(item: Node | undefined): number[] {
    return item === undefined
      ? []
      : this.graph.valuesOf(item, 'terms').map((term) => this.list.placeAt(term));
  }

  /** One more caption with none of the terms keeps a share below 1. */
  private captionsBeside(item: Node | undefined): number {
    return this.graph.holders('terms') + Number(item === undefined || !this.graph.has(item, 'terms'));
  }

  private weightsFor({ begun }: Clues): number[] {
    return begun ? this.method.fit.begun : this.method.fit.bare;
  }

  private byClues(frequencies: Float64Array, item: Node, given: string[]): void {
    const clues = this.finder.clues(item, given);
    const weights = this.weightsFor(clues);
    const captions = this.captionsBeside(item);
    const unreached = new Float64Array(SHARED_COUNTS);
    for (let place = 0; place < frequencies.length; place++) {
      const frequency = frequencies[place];
      if (frequency === 0) continue;
      const count = (frequency * captions + 0.5) | 0;
      const isShared = count < SHARED_COUNTS && !clues.reaches(place);
      frequencies[place] = (isShared ? unreached[count] : 0) || chanceOf(weights, clues.of(place, frequency));
      if (isShared) unreached[count] = frequencies[place];
    }
  }

  private asPublished(frequencies: Float64Array, item: Node, given: string[]): void {
    const length = frequencies.reduce((sum, frequency) => sum + frequency, 0);
    const { places, values } = publishedWalk(this, item, given, length);
    for (let place = 0; place < frequencies.length; place++) frequencies[place] *= LAST_RESORT;
    for (const [i, place] of places.entries()) if (frequencies[place] > 0) frequencies[place] += values[i];
  }
}
