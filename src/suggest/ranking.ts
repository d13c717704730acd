import type { Node } from '../graph/index';
import { ClueFinder } from './clues';
import { type ItemGraph, termsOf } from './item-graph';
import { chanceOf } from './logistic';
import type { Method } from './method';
import { publishedWalk } from './published-walk';

/** In the paper's ranking, frequency only orders the terms that the walk did not reach. */
const LAST_RESORT = 1e-9;

/** Scores every term for an item. It holds for one state of the graph, and keeps the walks that it took. */
export class Ranking {
  readonly terms: string[];
  readonly counts: number[];
  readonly finder: ClueFinder;
  private readonly places: Map<string, number>;
  private last?: { query: string; scores: Float64Array };

  constructor(
    readonly graph: ItemGraph,
    readonly method: Method,
  ) {
    const nodes = [...graph.tokens('terms')];
    this.terms = nodes.map((node) => graph.label(node));
    this.counts = nodes.map((node) => graph.count(node));
    this.places = new Map(this.terms.map((term, place) => [term, place]));
    this.finder = new ClueFinder(graph, method);
  }

  /**
   * The chance of each term, in the order of `terms`. `given` stands in for the item's saved caption.
   * A term that is given, or that only the saved caption has, scores 0. With no item, its frequency.
   */
  scores(file: string | undefined, given: string[]): Float64Array {
    const query = JSON.stringify([file, given]);
    if (this.last?.query === query) return this.last.scores;
    const item = file === undefined ? undefined : this.graph.objectNode(file);
    const scores = this.frequencies(item);
    for (const term of given) scores[this.placeOf(term)] = 0;
    if (item !== undefined)
      (this.method.published ? this.asPublished : this.byClues).call(this, scores, item, given);
    this.last = { query, scores };
    return scores;
  }

  /** The share of the other captions that has each term. */
  frequencies(item: Node | undefined): Float64Array {
    const own = item === undefined ? [] : termsOf(this.graph, item);
    const frequencies = Float64Array.from(this.counts);
    for (const term of own) frequencies[this.placeOf(term)]--;
    // One more caption with none of the terms keeps a share below 1.
    const captions = this.graph.holders('terms') + (own.length > 0 ? 0 : 1);
    for (let place = 0; place < frequencies.length; place++) frequencies[place] /= captions;
    return frequencies;
  }

  placeOf(term: string): number {
    return this.places.get(term) ?? -1;
  }

  private byClues(frequencies: Float64Array, item: Node, given: string[]): void {
    const clues = this.finder.clues(item, given);
    const weights = clues.begun ? this.method.fit.begun : this.method.fit.bare;
    const unreached = new Map<number, number>();
    for (let place = 0; place < frequencies.length; place++) {
      const frequency = frequencies[place];
      if (frequency === 0) continue;
      const term = this.terms[place];
      const reached = clues.reached.has(term);
      frequencies[place] =
        (reached ? undefined : unreached.get(frequency)) ?? chanceOf(weights, clues.of(term, frequency));
      if (!reached) unreached.set(frequency, frequencies[place]);
    }
  }

  private asPublished(frequencies: Float64Array, item: Node, given: string[]): void {
    const length = frequencies.reduce((sum, frequency) => sum + frequency, 0);
    const masses = publishedWalk(this.graph, this.method.restart, item, given, length);
    for (let place = 0; place < frequencies.length; place++) {
      if (frequencies[place] > 0)
        frequencies[place] = frequencies[place] * LAST_RESORT + (masses.get(this.terms[place]) ?? 0);
    }
  }
}
