import type { Node } from '../../graph/index';
import type { ItemGraph } from '../item-graph';
import { ItemVotes } from './item-votes';
import type { Method, Scorer } from './method';
import { type NewWord, noveltyOf, scoreNewWords, type Usage, usageOf } from './new-word-scores';
import { TermList } from './term-list';

/** Scores every term for an item, with the method's ranker. It holds for one state of the graph. */
export class Ranking {
  readonly list: TermList;
  /** By id, like `terms`. A term with a count of 0 has gone, and always scores 0. */
  readonly counts: Int32Array;
  readonly votes: ItemVotes;
  readonly scorer: Scorer;
  readonly usage: Usage;
  private last?: { query: string; scores: Float64Array };

  constructor(
    readonly graph: ItemGraph,
    readonly method: Method,
  ) {
    this.list = TermList.of(graph);
    this.counts = this.list.counts();
    this.usage = usageOf(this.counts);
    this.votes = new ItemVotes(graph, method, this.list, this.counts);
    this.scorer = method.ranker.scorerFor(this);
  }

  get terms(): string[] {
    return this.list.terms;
  }

  /** The chance that the next keyword is a word that no caption has. */
  get novelty(): number {
    return this.noveltyBeside(undefined);
  }

  /** The same, going by the captions of the other items. */
  noveltyBeside(item: Node | undefined): number {
    return noveltyOf(
      this.usage,
      this.list.idsIn(item).map((id) => this.counts[id]),
    );
  }

  /**
   * The chance of each term, by id. `given` stands in for the item's saved caption.
   * A term that is given, or that only the saved caption has, scores 0. With no item, its frequency.
   */
  scores(file: string | undefined, given: string[]): Float64Array {
    const query = JSON.stringify([file, given]);
    if (this.last?.query === query) return this.last.scores;
    const item = file === undefined ? undefined : this.graph.objectNode(file);
    const scores = this.frequencies(item);
    for (const term of given) if (this.idOf(term) >= 0) scores[this.idOf(term)] = 0;
    if (item !== undefined) this.scorer.score(scores, item, given);
    this.last = { query, scores };
    return scores;
  }

  /** The chances of words that no caption has, on the scale of `scores`. With no captions they stay as they are. */
  newWordScores(file: string, given: string[], words: NewWord[]): number[] {
    return scoreNewWords(this, file, given, words);
  }

  /** What `scores` has for a few terms that are not given, at less cost. */
  chances(item: Node, given: string[], terms: string[]): number[] {
    const scoreOf =
      this.scorer.scoreEach?.(item, given) ?? ((id) => this.scores(this.graph.label(item), given)[id]);
    const own = this.list.idsIn(item);
    return terms.map((term) => {
      const id = this.idOf(term);
      const others = (this.counts[id] ?? 0) - Number(own.includes(id));
      return others && scoreOf(id, others / this.captionsBeside(item));
    });
  }

  /** The share of the other captions that has each term. */
  frequencies(item: Node | undefined): Float64Array {
    const { counts } = this;
    const captions = this.captionsBeside(item);
    const frequencies = new Float64Array(counts.length);
    for (let id = 0; id < counts.length; id++) frequencies[id] = counts[id] / captions;
    for (const id of this.list.idsIn(item)) frequencies[id] = (counts[id] - 1) / captions;
    return frequencies;
  }

  idOf(term: string): number {
    return this.list.idOf(term);
  }

  /** How many captions a frequency is a share of. One more, with none of the terms, keeps it below 1. */
  captionsBeside(item: Node | undefined): number {
    return this.graph.holders('terms') + Number(item === undefined || !this.graph.has(item, 'terms'));
  }
}
