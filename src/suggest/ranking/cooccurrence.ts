import { LRUCache } from 'lru-cache';
import type { Node } from '../../graph/index';
import type { ItemGraph } from '../item-graph';
import { someHolders } from '../samples';
import type { TermShares } from './share-table';
import type { TermList } from './term-list';

/** More of a token's items would cost time and change little. */
const SAMPLE = 400;
const MOST_CACHED = 1000;

interface CooccurrenceCounts {
  items: Node[];
  places: number[];
  counts: number[];
}

/** The share of a token's captioned `items` that has each term. */
export interface Cooccurrence extends TermShares {
  items: number;
}

/** Two steps of the walk, from a token to its captioned items and on to their terms, in one state of the graph. */
export class Cooccurrences {
  private readonly cache = new LRUCache<string, CooccurrenceCounts>({ max: MOST_CACHED });

  constructor(
    private readonly graph: ItemGraph,
    private readonly list: TermList,
  ) {}

  of(attribute: string, token: string, except: Node): Cooccurrence {
    const tally = this.tally(attribute, token);
    const own = tally.items.includes(except) ? this.placesIn(except) : [];
    const cooccurrence: Cooccurrence = {
      items: tally.items.length - Math.sign(own.length),
      places: [],
      values: [],
    };
    for (let i = 0; i < tally.places.length; i++) {
      const others = tally.counts[i] - Number(own.includes(tally.places[i]));
      if (others === 0) continue;
      cooccurrence.places.push(tally.places[i]);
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
    const items = someHolders(this.graph, this.graph.tokenNode(attribute, token), SAMPLE);
    const counts = new Map<number, number>();
    for (const item of items)
      for (const place of this.placesIn(item)) counts.set(place, (counts.get(place) ?? 0) + 1);
    const tally = { items, places: [...counts.keys()], counts: [...counts.values()] };
    this.cache.set(key, tally);
    return tally;
  }

  private placesIn(item: Node): number[] {
    return this.graph.valuesOf(item, 'terms').map((term) => this.list.placeAt(term));
  }
}
