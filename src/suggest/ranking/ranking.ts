import type { Node } from '../../graph/index';
import type { ItemGraph } from '../item-graph';
import { ItemWalks } from './item-evidence';
import type { Method, Scorer } from './method';
import { TermList } from './term-list';

/** Scores every term for an item, with the method's ranker. It holds for one state of the graph. */
export class Ranking {
  readonly list: TermList;
  /** By place, like `terms`. A term with a count of 0 has gone, and always scores 0. */
  readonly counts: Int32Array;
  readonly walks: ItemWalks;
  readonly scorer: Scorer;
  private last?: { query: string; scores: Float64Array };

  constructor(
    readonly graph: ItemGraph,
    readonly method: Method,
  ) {
    this.list = TermList.of(graph);
    this.counts = this.list.counts();
    this.walks = new ItemWalks(graph, method, this.list);
    this.scorer = method.ranker.scorerFor(this);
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
    if (item !== undefined) this.scorer.score(scores, item, given);
    this.last = { query, scores };
    return scores;
  }

  /** What `scores` has for a few terms that are not given, at less cost. */
  chances(item: Node, given: string[], terms: string[]): number[] {
    const scoreOf =
      this.scorer.scoreEach?.(item, given) ?? ((place) => this.scores(this.graph.label(item), given)[place]);
    const own = this.ownPlaces(item);
    return terms.map((term) => {
      const place = this.placeOf(term);
      const others = (this.counts[place] ?? 0) - Number(own.includes(place));
      return others && scoreOf(place, others / this.captionsBeside(item));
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

  /** How many captions a frequency is a share of. One more, with none of the terms, keeps it below 1. */
  captionsBeside(item: Node | undefined): number {
    return this.graph.holders('terms') + Number(item === undefined || !this.graph.has(item, 'terms'));
  }
}
