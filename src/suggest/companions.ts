import type { Node } from '../graph/index';
import { type ItemGraph, spread, termsOf } from './item-graph';

/** More of a token's items would cost time and change little. */
const SAMPLE = 400;
const MOST_KEPT = 500;

interface Tally {
  items: Set<Node>;
  terms: Map<string, number>;
}

/** Two steps of the walk, from a token to its captioned items and on to their terms, as counts. */
export class Companions {
  private readonly kept = new Map<string, Tally>();

  constructor(private readonly graph: ItemGraph) {}

  /** Adds to `shares` the share of a token's items that have each term, times `weight(items)`. */
  add(shares: Map<string, number>, tally: Tally, except: Node, weight: (items: number) => number): number {
    const own = new Set(tally.items.has(except) ? termsOf(this.graph, except) : []);
    const items = tally.items.size - (own.size > 0 ? 1 : 0);
    if (items === 0) return 0;
    const scale = weight(items);
    for (const [term, count] of tally.terms) {
      const others = own.has(term) ? count - 1 : count;
      if (others > 0) shares.set(term, (shares.get(term) ?? 0) + (scale * others) / items);
    }
    return scale;
  }

  of(attribute: string, token: string): Tally {
    const { graph } = this;
    const key = `${attribute} ${token}`;
    let tally = this.kept.get(key);
    if (tally) return tally;
    const node = graph.tokenNode(attribute, token);
    const captioned =
      node === undefined ? [] : graph.objectsOf(node).filter((item) => graph.has(item, 'terms'));
    // In the order of their nodes, which hiding a caption for a moment does not disturb.
    tally = { items: new Set(spread([...Int32Array.from(captioned).sort()], SAMPLE)), terms: new Map() };
    for (const item of tally.items) {
      for (const term of termsOf(graph, item)) tally.terms.set(term, (tally.terms.get(term) ?? 0) + 1);
    }
    if (this.kept.size === MOST_KEPT) this.kept.clear();
    this.kept.set(key, tally);
    return tally;
  }
}
