import { LRUCache } from 'lru-cache';
import type { Node } from '../../graph/index';
import type { ItemGraph } from '../item-graph';
import { sampleItemsWith } from '../item-graph';
import type { TermList, TermScores } from './term-list';

/** A larger sample of a token's items would cost time and change little. */
const SAMPLE = 400;
const MOST_CACHED = 1000;

interface CooccurrenceCounts {
  items: Node[];
  ids: number[];
  counts: number[];
}

/** The share of a token's captioned `items` that has each term. */
export interface Cooccurrence extends TermScores {
  items: number;
}

/** Counts the terms of the captioned items that have a token, in one state of the graph. */
export class Cooccurrences {
  private readonly cache = new LRUCache<string, CooccurrenceCounts>({ max: MOST_CACHED });

  constructor(
    private readonly graph: ItemGraph,
    private readonly list: TermList,
  ) {}

  of(attribute: string, token: string, except: Node): Cooccurrence {
    const tally = this.tally(attribute, token);
    const own = tally.items.includes(except) ? this.idsIn(except) : [];
    const cooccurrence: Cooccurrence = {
      items: tally.items.length - Math.sign(own.length),
      ids: [],
      values: [],
    };
    for (let i = 0; i < tally.ids.length; i++) {
      const others = tally.counts[i] - Number(own.includes(tally.ids[i]));
      if (others === 0) continue;
      cooccurrence.ids.push(tally.ids[i]);
      cooccurrence.values.push(others / cooccurrence.items);
    }
    return cooccurrence;
  }

  /** A fixed sample of the items that have a term. */
  itemsOf(term: string): Node[] {
    return this.tally('terms', term).items;
  }

  private tally(attribute: string, token: string): CooccurrenceCounts {
    const key = `${attribute} ${token}`;
    const known = this.cache.get(key);
    if (known) return known;
    const items = sampleItemsWith(this.graph, this.graph.tokenNode(attribute, token), SAMPLE);
    const counts = new Map<number, number>();
    for (const item of items) for (const id of this.idsIn(item)) counts.set(id, (counts.get(id) ?? 0) + 1);
    const tally = { items, ids: [...counts.keys()], counts: [...counts.values()] };
    this.cache.set(key, tally);
    return tally;
  }

  private idsIn(item: Node): number[] {
    return this.graph.valuesOf(item, 'terms').map((term) => this.list.idAt(term));
  }
}
