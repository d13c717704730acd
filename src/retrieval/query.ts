import type { MixedMediaGraph } from '../graph/index';
import { TopK } from '../math/index';

/** A collection's items, each known by its position. */
export interface Searchable {
  /** Its items have `terms` and `looks`. */
  graph: MixedMediaGraph;
  files: string[];
  positions: Pick<ReadonlyMap<string, number>, 'get'>;
  /** Of unit length. */
  vectors: Float32Array[];
  /** A longer unit vector that tells items apart better. Only a shortlist is compared by it. */
  detailOf?(position: number): Float32Array;
}

/** The marks that the user gave to one page of results. */
export interface Round<Item = string> {
  right: Item[];
  wrong: Item[];
}

/** A past search. It may name files that are gone. */
export interface LoggedSession {
  /** The examples that it started from. None if it started from terms or an outside item. */
  start: string[];
  rounds: Round[];
}

export interface SearchQuery {
  /** The examples, the counter-examples, and then each round's marks. Without a prior, there is an example. */
  rounds: Round<SearchExample>[];
  /** Whether an item may be a result: it has not been judged, and passes the user's filter. */
  admits(position: number): boolean;
  top: number;
  prior?: Prior;
}

/** What a text says of each item before any feedback, by position. */
export interface Prior {
  /** The fit of its meaning, up to 1. Feedback learns what that leaves unexplained. */
  expected: Float32Array;
  /** For having the words themselves. It is added to the score as it is. */
  bonuses: Float32Array;
}

/** An item from outside the collection has no position. */
export interface SearchExample {
  vector: Float32Array;
  /** Given if the items have details, for an item from outside. */
  detail?: Float32Array;
  position?: number;
}

/** Best first. */
export type Results = { position: number; score: number }[];

/** The positions with the highest scores, of those that the query admits. */
export function shortlistOf(
  positions: Iterable<number>,
  scoreOf: (position: number) => number,
  count: number,
  { admits }: Pick<SearchQuery, 'admits'>,
) {
  const kept = new TopK(count);
  for (const position of positions) {
    const score = scoreOf(position);
    if (kept.admits(score) && admits(position)) kept.offer(position, score);
  }
  return kept.take().ids;
}
