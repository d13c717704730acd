import type { Node } from '../graph/index';
import type { ItemGraph } from './item-graph';

/** The attributes whose values are vectors: what an item looks like, sounds like, and so on. */
export const sensesIn = (graph: ItemGraph): string[] =>
  Object.keys(graph.attributes).filter((name) => graph.attributes[name].kind === 'vectors');

export const sensesOf = (graph: ItemGraph, item: Node): string[] =>
  sensesIn(graph).filter((sense) => graph.has(item, sense));

/** Tells whether an item has a vector of any of the senses, and so has been looked at. */
export function perceivedBy(graph: ItemGraph, senses = sensesIn(graph)): (item: Node) => boolean {
  const held = senses.filter((sense) => graph.holders(sense) > 0);
  return (item) => held.some((sense) => graph.has(item, sense));
}

/** Items with the same senses, in effect those of one medium, the largest group first. Unseen items are in none. */
export function bySenses(graph: ItemGraph, items: Iterable<Node>): { senses: string[]; items: Node[] }[] {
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
