import type { Node } from '../graph/index';
import { type ItemGraph, massByTerm, spread, termsOf, vote, withoutCaption } from './item-graph';
import { learnedLinks } from './learned-links';

export interface Method {
  /** `plain` is the paper's walk. With `learned`, the first links from the picture have fitted weights. */
  links: 'plain' | 'learned';
  restart: number;
}

/** The share of a score that comes from the keywords given, and the weight of frequency as a last resort. */
const KEYWORD_SHARE = 0.3;
const FREQUENCY_SHARE = 0.01;

/** The items of a term from which its walk starts. More would cost time and change little. */
const TERM_SAMPLE = 400;

/** Scores every term for an item. It holds for one state of the graph, and keeps the walks that it took. */
export class Ranking {
  readonly terms: string[];
  readonly counts: number[];
  private readonly places: Map<string, number>;
  private readonly walks = new Map<string, Map<string, number>>();
  private walked?: string;

  constructor(
    readonly graph: ItemGraph,
    readonly method: Method,
  ) {
    const nodes = [...graph.tokens('terms')];
    this.terms = nodes.map((node) => graph.label(node));
    this.counts = nodes.map((node) => graph.count(node));
    this.places = new Map(this.terms.map((term, place) => [term, place]));
  }

  /**
   * How likely each term is, in the order of `terms`. `given` stands in for the item's saved caption.
   * A term that is given, or that only the saved caption has, scores 0.
   */
  scores(file: string | undefined, given: string[]): Float64Array {
    const item = file === undefined ? undefined : this.graph.objectNode(file);
    const scores = Float64Array.from(this.counts);
    for (const term of item === undefined ? [] : termsOf(this.graph, item)) scores[this.placeOf(term)]--;
    const known = given.filter((term) => scores[this.placeOf(term)] > 0);

    const parts: [Map<string, number>, number][] = [];
    if (item !== undefined) {
      if (this.walked !== file) this.walks.clear();
      this.walked = file;
      const picture = this.kept('', item, () => this.fromPicture(item));
      const share = known.length === 0 ? 0 : picture.size === 0 ? 1 : KEYWORD_SHARE;
      if (picture.size > 0) parts.push([picture, 1 - share]);
      for (const term of known)
        parts.push([this.kept(term, item, () => this.fromTerm(term)), share / known.length]);
    }

    const prior = (parts.length > 0 ? FREQUENCY_SHARE : 1) / (this.graph.holders('terms') + 1);
    for (let place = 0; place < scores.length; place++) scores[place] *= prior;
    for (const [masses, share] of parts) {
      for (const [term, mass] of masses) if (mass > 0) scores[this.placeOf(term)] += share * mass;
    }
    for (const term of known) scores[this.placeOf(term)] = 0;
    return scores;
  }

  /** About the share of a term's items that have each other term. */
  fromTerm(term: string): Map<string, number> {
    const node = this.graph.tokenNode('terms', term);
    const items = node === undefined ? [] : spread(this.graph.objectsOf(node), TERM_SAMPLE);
    const seeds = items.map((item): [Node, number] => [item, 1 / items.length]);
    return vote(this.graph, seeds, this.method.restart);
  }

  evidence(file: string, term: string, top: number): string[] {
    const { graph } = this;
    const item = graph.objectNode(file);
    const node = graph.tokenNode('terms', term);
    if (item === undefined || node === undefined) return [];
    const holders = new Set(graph.objectsOf(node));
    holders.delete(item);
    const alike = graph.valuesOf(item, 'looks').flatMap((look) => {
      const { nodes, similarities } = graph.nearest('looks', graph.vector(look), top, (other) =>
        holders.has(other),
      );
      return Array.from(nodes, (near, i) => ({ owner: graph.ownerOf(near), similarity: similarities[i] }));
    });
    const owners = new Set(alike.sort((a, b) => b.similarity - a.similarity).map(({ owner }) => owner));
    return [...(owners.size > 0 ? owners : holders)].slice(0, top).map((owner) => graph.label(owner));
  }

  private placeOf(term: string): number {
    return this.places.get(term) ?? -1;
  }

  private kept(key: string, item: Node, walk: () => Map<string, number>): Map<string, number> {
    const masses = this.walks.get(key) ?? withoutCaption(this.graph, item, walk);
    this.walks.set(key, masses);
    return masses;
  }

  private fromPicture(item: Node): Map<string, number> {
    const { graph, method } = this;
    if (method.links === 'learned') return vote(graph, learnedLinks(graph, item), method.restart);
    graph.linkObject(item);
    const masses = massByTerm(graph, graph.walk([[item, 1]], { restart: method.restart }));
    // Scaled to add up to the length of an average caption.
    const total = [...masses.values()].reduce((sum, mass) => sum + mass, 0);
    const length = this.counts.reduce((sum, count) => sum + count, 0) / graph.holders('terms');
    for (const [term, mass] of masses) masses.set(term, 1 - Math.exp((-length * mass) / total));
    return masses;
  }
}
