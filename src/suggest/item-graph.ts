/** The questions that all of `suggest` asks of a graph of items. A sense is an attribute whose values are vectors. */
import type { MixedMediaGraph, Node, Walk } from '../graph/index';
import { spread, spreadInOrder } from '../math/index';

/** What an item looks like, sounds like, and so on. */
export const sensesIn = (graph: ItemGraph): string[] =>
  Object.keys(graph.attributes).filter((name) => graph.attributes[name].kind === 'vectors');

export const sensesOf = (graph: ItemGraph, item: Node): string[] =>
  sensesIn(graph).filter((sense) => graph.has(item, sense));

/** Tells whether an item has a vector of any of the senses. */
export function hasVectorIn(graph: ItemGraph, senses = sensesIn(graph)): (item: Node) => boolean {
  const held = senses.filter((sense) => graph.holders(sense) > 0);
  return (item) => held.some((sense) => graph.has(item, sense));
}

/** Items with the same senses, in effect those of one medium, the largest group first. Items with no vector are in none. */
export function groupBySenses(
  graph: ItemGraph,
  items: Iterable<Node>,
): { senses: string[]; items: Node[] }[] {
  const held = sensesIn(graph).filter((sense) => graph.holders(sense) > 0);
  const groups = new Map<number, { senses: string[]; items: Node[] }>();
  for (const item of items) {
    const key = held.reduce((bits, sense, i) => bits | (Number(graph.has(item, sense)) << i), 0);
    if (key === 0) continue;
    const group = groups.get(key) ?? { senses: sensesOf(graph, item), items: [] };
    groups.set(key, group);
    group.items.push(item);
  }
  return [...groups]
    .sort((a, b) => b[1].items.length - a[1].items.length || a[0] - b[0])
    .map(([, group]) => group);
}

/** The vectors that one is linked to, with the weights of the links. */
export function neighboursOf(graph: ItemGraph, value: Node): [Node, number][] {
  const sense = graph.attributeOf(value);
  const links: [Node, number][] = [];
  graph.forEachLink(value, (other, weight) => {
    if (graph.attributeOf(other) === sense) links.push([other, weight]);
  });
  return links;
}

/**
 * Up to `limit` of the captioned items that have a token, evenly spaced in the order of their nodes, which
 * saving a caption does not disturb.
 */
export function sampleItemsWith(graph: ItemGraph, token: Node | undefined, limit: number): Node[] {
  if (token === undefined) return [];
  const isTerm = graph.attributeOf(token) === 'terms';
  const items = new Int32Array(graph.count(token));
  let count = 0;
  graph.forEachLink(token, (item) => {
    if (isTerm || graph.has(item, 'terms')) items[count++] = item;
  });
  return spreadInOrder(items.subarray(0, count), limit);
}

/** A sample is first sought among this many times its size, and only then among all items. */
const TRIED = 20;

/** Up to `limit` accepted items from all over the collection. */
export function sampleItems(graph: ItemGraph, limit: number, accept: (item: Node) => boolean): Node[] {
  const all = [...graph.objects()];
  const tried = spread(all, TRIED * limit).filter(accept);
  return spread(tried.length >= limit ? tried : all.filter(accept), limit);
}

/** A prime above any count of objects: its multiples visit every place once, out of step with any pattern. */
const STRIDE = 15_485_863;

export function isToken(graph: MixedMediaGraph, node: Node): boolean {
  const attribute = graph.attributeOf(node);
  return attribute !== undefined && graph.attributes[attribute].kind === 'tokens';
}

/** Near 0 for a token that nearly all objects have, such as a trigger word, which says little of any. */
export const rarityOf = (graph: MixedMediaGraph, token: Node) =>
  Math.log((graph.holders(graph.attributeOf(token) ?? '') + 1) / graph.count(token));

/** The objects that have a token, in an order in which the first few are a fair sample. */
export function* shuffledObjectsOf(graph: MixedMediaGraph, token: Node): Generator<Node> {
  const objects = new Int32Array(graph.count(token));
  let filled = 0;
  graph.forEachLink(token, (object) => {
    objects[filled++] = object;
  });
  for (let i = 0; i < objects.length; i++) yield objects[(i * STRIDE) % objects.length];
}

/** A graph whose items have the attributes `terms`, `folder`, `words` and `text`, and some senses. */
export type ItemGraph = MixedMediaGraph;

/** The seeds are one step from the terms, so the far reaches of the walk matter little. */
const VOTE_EPSILON = 1e-5;

export type WeightedNodes = [Node, number][];

/** Unlike nodes, names do not depend on the order of updates. */
export const byLabel = (graph: ItemGraph, a: Node, b: Node) => (graph.label(a) < graph.label(b) ? -1 : 1);

export const termsOf = (graph: ItemGraph, item: Node) =>
  graph.valuesOf(item, 'terms').map((term) => graph.label(term));

/** How many items have a term. */
export function countOf(graph: ItemGraph, term: string): number {
  const node = graph.tokenNode('terms', term);
  return node === undefined ? 0 : graph.count(node);
}

export const holds = (graph: ItemGraph, item: Node, term: Node) =>
  graph.valuesOf(item, 'terms').includes(term);

/** Takes the items' captions out of the graph, and returns the way to put them back. */
export function withoutCaptions(graph: ItemGraph, items: Node[]): () => void {
  const captions = items.map((item) => ({ name: graph.label(item), terms: termsOf(graph, item) }));
  for (const { name } of captions) graph.set(name, { terms: [] }, { defer: true });
  return () => {
    for (const { name, terms } of captions) graph.set(name, { terms }, { defer: true });
  };
}

/**
 * A walk from weighted items, scaled so that a term's mass is the sum of the weights of the items that have
 * it, plus what arrives by longer paths.
 */
export function vote(graph: ItemGraph, items: WeightedNodes, restart: number): Walk {
  if (restart === 1) {
    const votes = new Map<Node, number>();
    for (const [item, weight] of items)
      for (const term of graph.valuesOf(item, 'terms')) votes.set(term, (votes.get(term) ?? 0) + weight);
    return { nodes: Int32Array.from(votes.keys()), mass: Float64Array.from(votes.values()) };
  }
  const seeds = items.map(
    ([item, weight]) => [item, (weight * graph.degree(item)) / (restart * (1 - restart))] as const,
  );
  return graph.walk(seeds, { restart, epsilon: VOTE_EPSILON });
}
