import { languageOfTerm, withoutLanguage } from '../../captions/language';
import type { Node, Walk } from '../../graph/index';
import type { ItemGraph } from '../item-graph';
import { fold, lettersOf } from '../matching';
import type { TermShares } from './share-table';

/** A list is begun anew once it has more than twice the terms in use, and this many. */
const SLACK = 1000;

const lists = new WeakMap<ItemGraph, TermList>();

/**
 * Gives each term that a graph has had a place of its own. It outlasts changes of the graph, so that a saved caption
 * costs only its new terms.
 */
export class TermList {
  readonly terms: string[] = [];
  readonly languages = new Set<string>();
  private readonly places = new Map<string, number>();
  /** Guesses, since the graph gives a node that is free to the next term. */
  private byNode = new Int32Array(0);
  private readonly typable = { folded: [] as string[], letters: [] as number[] };
  private used = 0;

  private constructor(private readonly graph: ItemGraph) {}

  static of(graph: ItemGraph): TermList {
    const known = lists.get(graph);
    const list = known && known.terms.length <= 2 * known.used + SLACK ? known : new TermList(graph);
    lists.set(graph, list);
    return list;
  }

  /** -1 for a term that has none. */
  placeOf(term: string): number {
    return this.places.get(term) ?? -1;
  }

  placeAt(node: Node): number {
    const term = this.graph.label(node);
    if (node >= this.byNode.length) this.byNode = new Int32Array(Math.ceil(1.25 * this.graph.size));
    if (this.terms[this.byNode[node]] !== term) this.byNode[node] = this.places.get(term) ?? this.add(term);
    return this.byNode[node];
  }

  /** The part of a walk that ends on terms. */
  sharesIn({ nodes, mass }: Walk): TermShares {
    const shares: TermShares = { places: [], values: [] };
    for (let i = 0; i < nodes.length; i++) {
      if (this.graph.attributeOf(nodes[i]) !== 'terms') continue;
      shares.places.push(this.placeAt(nodes[i]));
      shares.values.push(mass[i]);
    }
    return shares;
  }

  /** How many items have each term now: 0 for one that has gone. */
  counts(): Int32Array {
    const nodes = [...this.graph.tokens('terms')];
    const counts = new Int32Array(this.terms.length + nodes.length);
    for (const node of nodes) counts[this.placeAt(node)] = this.graph.count(node);
    this.used = nodes.length;
    return counts.subarray(0, this.terms.length);
  }

  /** Each term as it is compared with what was typed. */
  asTyped(): { folded: string[]; letters: number[] } {
    const { folded, letters } = this.typable;
    for (let place = folded.length; place < this.terms.length; place++) {
      folded.push(fold(withoutLanguage(this.terms[place])));
      letters.push(lettersOf(folded[place]));
    }
    return this.typable;
  }

  private add(term: string): number {
    this.places.set(term, this.terms.length);
    this.languages.add(languageOfTerm(term));
    return this.terms.push(term) - 1;
  }
}
