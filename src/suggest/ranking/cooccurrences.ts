import { LRUCache } from 'lru-cache';
import type { Node } from '../../graph/index';
import { type ItemGraph, sampleItemsWith } from '../item-graph';
import type { TermList } from './term-list';

/** A larger sample of a token's items would cost time and change little. */
const SAMPLE = 400;
/** The cache holds this many counts, of six bytes each. */
const MOST_COUNTS = 2_000_000;
/** What a token costs besides its counts, in counts. */
const OVERHEAD = 100;

/** How many of a token's captioned `items` have each of some terms. */
export interface Cooccurrence {
  items: number;
  ids: Int32Array;
  counts: Uint16Array;
}

/** Adds `weight` times the share of the items that has each term, by id. */
export function addShares(sums: Float64Array, { items, ids, counts }: Cooccurrence, weight: number): void {
  const scale = items && weight / items;
  for (let i = 0; i < ids.length; i++) sums[ids[i]] += scale * counts[i];
}

/** Counts the terms of the captioned items that have a token, in one state of the graph. */
export class Cooccurrences {
  private readonly cache = new LRUCache<Node, { sample: Node[]; all: Cooccurrence }>({
    maxSize: MOST_COUNTS,
    sizeCalculation: ({ sample, all }) => OVERHEAD + sample.length + all.ids.length,
  });
  /** By id, and all zeros between uses. */
  private tally = new Uint16Array(0);

  constructor(
    private readonly graph: ItemGraph,
    private readonly list: TermList,
  ) {}

  /** Among the other items than `except`. */
  of(token: Node, except: Node): Cooccurrence {
    const { sample, all } = this.counted(token);
    if (!sample.includes(except)) return all;
    const { tally } = this;
    const own = this.list.idsIn(except);
    const counts = all.counts.slice();
    for (const id of own) tally[id] = 1;
    for (let i = 0; i < counts.length; i++) counts[i] -= tally[all.ids[i]];
    for (const id of own) tally[id] = 0;
    return { items: all.items - 1, ids: all.ids, counts };
  }

  /** A fixed sample of the captioned items that have a token. */
  itemsOf(token: Node): Node[] {
    return this.counted(token).sample;
  }

  private counted(token: Node) {
    const known = this.cache.get(token);
    if (known) return known;
    const { graph, list } = this;
    const idByNode = list.idsByNode();
    if (this.tally.length < list.terms.length) this.tally = new Uint16Array(list.terms.length);
    const { tally } = this;
    const sample = sampleItemsWith(graph, token, SAMPLE);
    const met: number[] = [];
    for (const terms of sample.map((item) => graph.viewOf(item, 'terms'))) {
      for (let at = 0; at < terms.length; at++) {
        const id = idByNode[terms[at]];
        if (tally[id]++ === 0) met.push(id);
      }
    }
    const all = { items: sample.length, ids: new Int32Array(met), counts: new Uint16Array(met.length) };
    for (let i = 0; i < met.length; i++) {
      all.counts[i] = tally[met[i]];
      tally[met[i]] = 0;
    }
    this.cache.set(token, { sample, all });
    return { sample, all };
  }
}
