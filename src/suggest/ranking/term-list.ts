import { languageOfTerm, qualified, withoutLanguage } from '../../captions/language';
import type { Node, Walk } from '../../graph/index';
import { UnitVectors } from '../../math/index';
import type { Meanings } from '../../protocol/meanings';
import type { ItemGraph } from '../item-graph';
import { fold, lettersOf } from '../matching';

/** A number for each of some terms, by their ids in a `TermList`. */
export interface TermScores {
  ids: number[];
  values: number[];
}

/** The terms that have a meaning, which in a large vocabulary are few. */
export interface TermMeanings {
  /** By row. */
  ids: number[];
  vectors: UnitVectors;
  /** By id, and -1 for a term that has none. */
  rows: number[];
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
  /** The ids of the terms of several words, by their first. */
  private readonly phrases = new Map<string, number[]>();
  private readonly nodes = { version: -1, size: -1, ids: new Int32Array(0), terms: [] as Node[] };
  private readonly matchable = { folded: [] as string[], letters: [] as number[] };
  private meant?: TermMeanings & { meanings: Meanings; revision: number };

  private constructor(private readonly graph: ItemGraph) {}

  static of(graph: ItemGraph): TermList {
    const known = lists.get(graph);
    const list =
      known && known.terms.length <= 2 * known.nodes.terms.length + SLACK ? known : new TermList(graph);
    lists.set(graph, list);
    return list;
  }

  /** -1 for a term that the graph never had. */
  idOf(term: string): number {
    return this.ids.get(term) ?? -1;
  }

  /** The id at each term's node, and -1 at other nodes. It holds until the graph changes. */
  idsByNode(): Int32Array {
    const { graph, nodes, terms } = this;
    const version = graph.versionOf('terms');
    if (nodes.version === version && nodes.size === graph.size) return nodes.ids;
    const former = nodes.terms;
    const current = [...graph.tokens('terms')];
    // The graph reuses the nodes of terms that have gone.
    const ids = current.map((node) => {
      const [term, id] = [graph.label(node), nodes.ids[node]];
      return id >= 0 && terms[id] === term ? id : (this.ids.get(term) ?? this.add(term));
    });
    if (nodes.ids.length < graph.size) nodes.ids = new Int32Array(Math.ceil(1.25 * graph.size)).fill(-1);
    for (const node of former) nodes.ids[node] = -1;
    for (let at = 0; at < current.length; at++) nodes.ids[current[at]] = ids[at];
    Object.assign(nodes, { version, size: graph.size, terms: current });
    return nodes.ids;
  }

  idsIn(item: Node | undefined): number[] {
    const idByNode = this.idsByNode();
    return item === undefined ? [] : this.graph.valuesOf(item, 'terms').map((term) => idByNode[term]);
  }

  /** The ids of the terms, in any language, that are one of the words or are made of them. */
  madeOf(words: string[]): Set<number> {
    const all = new Set(words);
    const hasAll = (id: number) =>
      withoutLanguage(this.terms[id])
        .split(' ')
        .every((word) => all.has(word));
    return new Set(
      words.flatMap((word) => [
        ...[...this.languages].flatMap((language) => this.ids.get(qualified(word, language)) ?? []),
        ...(this.phrases.get(word) ?? []).filter(hasAll),
      ]),
    );
  }

  /** The part of a walk that ends on terms. */
  scoresIn({ nodes, mass }: Walk): TermScores {
    const idByNode = this.idsByNode();
    const scores: TermScores = { ids: [], values: [] };
    for (let i = 0; i < nodes.length; i++) {
      if (idByNode[nodes[i]] < 0) continue;
      scores.ids.push(idByNode[nodes[i]]);
      scores.values.push(mass[i]);
    }
    return scores;
  }

  /** How many items have each term now: 0 for one that has gone. */
  counts(): Int32Array {
    const idByNode = this.idsByNode();
    const counts = new Int32Array(this.terms.length);
    for (const node of this.nodes.terms) counts[idByNode[node]] = this.graph.count(node);
    return counts;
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

  /** Rows are only ever added, as a term's meaning never changes. */
  withMeanings(meanings: Meanings): TermMeanings {
    if (this.meant?.meanings !== meanings)
      this.meant = { meanings, revision: -1, ids: [], vectors: new UnitVectors(), rows: [] };
    const { meant, terms } = this;
    const { ids, vectors, rows } = meant;
    for (let id = meant.revision === meanings.termRevision ? rows.length : 0; id < terms.length; id++) {
      if (id === rows.length) rows.push(-1);
      const meaning = rows[id] < 0 && meanings.ofTerm(terms[id]);
      if (!meaning) continue;
      rows[id] = ids.push(id) - 1;
      vectors.add(meaning);
    }
    meant.revision = meanings.termRevision;
    return meant;
  }

  private add(term: string): number {
    this.ids.set(term, this.terms.length);
    this.languages.add(languageOfTerm(term));
    if (term.includes(' ')) {
      const [first] = withoutLanguage(term).split(' ', 1);
      this.phrases.get(first)?.push(this.terms.length) ?? this.phrases.set(first, [this.terms.length]);
    }
    return this.terms.push(term) - 1;
  }
}
