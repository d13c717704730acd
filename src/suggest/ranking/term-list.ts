import { languageOfTerm, withoutLanguage } from '../../captions/language';
import type { Node, Walk } from '../../graph/index';
import type { Meanings } from '../../protocol/meanings';
import type { ItemGraph } from '../item-graph';
import { fold, lettersOf } from '../matching';

/** A number for each of some terms, by their ids in a `TermList`. */
export interface TermScores {
  ids: number[];
  values: number[];
}

/** A list is started anew once it has more than twice the terms in use, and this many. */
const SLACK = 1000;

const lists = new WeakMap<ItemGraph, TermList>();

/**
 * Gives each term that a graph has had an id of its own. It outlasts changes of the graph, so that a saved caption
 * costs only its new terms.
 */
export class TermList {
  readonly terms: string[] = [];
  readonly languages = new Set<string>();
  private readonly ids = new Map<string, number>();
  /** Each node's id. It is checked at every use, since the graph reuses the nodes of terms that have gone. */
  private byNode = new Int32Array(0);
  private readonly matchable = { folded: [] as string[], letters: [] as number[] };
  private used = 0;
  private meant?: { meanings: Meanings; revision: number; checked: number; ids: number[] };

  private constructor(private readonly graph: ItemGraph) {}

  static of(graph: ItemGraph): TermList {
    const known = lists.get(graph);
    const list = known && known.terms.length <= 2 * known.used + SLACK ? known : new TermList(graph);
    lists.set(graph, list);
    return list;
  }

  /** -1 for a term that the graph never had. */
  idOf(term: string): number {
    return this.ids.get(term) ?? -1;
  }

  idAt(node: Node): number {
    const term = this.graph.label(node);
    if (node >= this.byNode.length) this.byNode = new Int32Array(Math.ceil(1.25 * this.graph.size));
    if (this.terms[this.byNode[node]] !== term) this.byNode[node] = this.ids.get(term) ?? this.add(term);
    return this.byNode[node];
  }

  idsIn(item: Node | undefined): number[] {
    return item === undefined ? [] : this.graph.valuesOf(item, 'terms').map((term) => this.idAt(term));
  }

  /** The part of a walk that ends on terms. */
  scoresIn({ nodes, mass }: Walk): TermScores {
    const scores: TermScores = { ids: [], values: [] };
    for (let i = 0; i < nodes.length; i++) {
      if (this.graph.attributeOf(nodes[i]) !== 'terms') continue;
      scores.ids.push(this.idAt(nodes[i]));
      scores.values.push(mass[i]);
    }
    return scores;
  }

  /** How many items have each term now: 0 for one that has gone. */
  counts(): Int32Array {
    const nodes = [...this.graph.tokens('terms')];
    const counts = new Int32Array(this.terms.length + nodes.length);
    for (const node of nodes) counts[this.idAt(node)] = this.graph.count(node);
    this.used = nodes.length;
    return counts.subarray(0, this.terms.length);
  }

  /** Each term as it is compared with what was typed. */
  asTyped(): { folded: string[]; letters: number[] } {
    const { folded, letters } = this.matchable;
    for (let id = folded.length; id < this.terms.length; id++) {
      folded.push(fold(withoutLanguage(this.terms[id])));
      letters.push(lettersOf(folded[id]));
    }
    return this.matchable;
  }

  /** The ids of the terms that have a meaning, which in a large vocabulary are few. */
  withMeanings(meanings: Meanings): number[] {
    if (this.meant?.meanings !== meanings || this.meant.revision !== meanings.termRevision)
      this.meant = { meanings, revision: meanings.termRevision, checked: 0, ids: [] };
    const { meant, terms } = this;
    for (; meant.checked < terms.length; meant.checked++)
      if (meanings.ofTerm(terms[meant.checked])) meant.ids.push(meant.checked);
    return meant.ids;
  }

  private add(term: string): number {
    this.ids.set(term, this.terms.length);
    this.languages.add(languageOfTerm(term));
    return this.terms.push(term) - 1;
  }
}
