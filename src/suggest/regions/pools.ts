/** The few items whose regions are read for a question, however large the collection is. */
import { languageOfTerm } from '../../captions/language';
import type { Node } from '../../graph/index';
import { spread } from '../../math/index';
import { holds, type ItemGraph, sampleItems, sampleItemsWith, termsOf } from '../item-graph';
import { type ItemFilter, nearestTo } from '../ranking/neighbours';

const HOLDERS = 40;
const TRIED_HOLDERS = 4000;
/** Of each kind: items that look like the holders, and items from all over. */
const OTHERS = 30;
/** A long, rough walk: it only has to find some items in a term's surroundings. */
const WALK = { restart: 0.3, epsilon: 1e-5 };

const labels = (graph: ItemGraph, items: Iterable<Node>) => [...items].map((item) => graph.label(item));

export function hasTerm(graph: ItemGraph, file: string, term: string): boolean {
  const item = graph.objectNode(file);
  return item !== undefined && termsOf(graph, item).includes(term);
}

/** Only a caption in a term's own language says that an item lacks the term. */
export function isCaptionedIn(graph: ItemGraph, item: Node | undefined, language: string): boolean {
  return item !== undefined && termsOf(graph, item).some((term) => languageOfTerm(term) === language);
}

export function sampleOf(graph: ItemGraph, count: number, accept: (item: Node) => boolean): string[] {
  return labels(graph, sampleItems(graph, count, accept));
}

/** About `count` other items that are most like one in a sense. */
export function mostAlike(graph: ItemGraph, sense: string, file: string, count: number, among: ItemFilter) {
  const item = graph.objectNode(file);
  const values = item === undefined ? [] : graph.valuesOf(item, sense);
  const each = Math.ceil(count / values.length);
  const owners = values.flatMap((value) =>
    nearestTo(graph, value, graph.vector(value), each, among).map((node) => graph.ownerOf(node)),
  );
  return labels(graph, new Set(owners));
}

/**
 * A term's items, and captioned ones without it. Those that a walk from the term reaches most share its
 * surroundings: it takes grass without a tiger to tell the tiger from the grass.
 */
export function poolFor(graph: ItemGraph, term: string, accept: (item: Node) => boolean): string[] {
  const node = graph.tokenNode('terms', term);
  if (node === undefined) return [];
  const holders = spread(sampleItemsWith(graph, node, TRIED_HOLDERS).filter(accept), HOLDERS);
  const language = languageOfTerm(term);
  const lacks = (item: Node) =>
    graph.attributeOf(item) === undefined &&
    !holds(graph, item, node) &&
    accept(item) &&
    isCaptionedIn(graph, item, language);

  const seeds = holders.map((item) => [item, 1 / holders.length] as const);
  const { nodes, mass } = graph.walk(seeds, WALK);
  const near = [...nodes.keys()]
    .filter((at) => lacks(nodes[at]))
    .sort((a, b) => mass[b] - mass[a])
    .slice(0, OTHERS)
    .map((at) => nodes[at]);
  return [...labels(graph, [...holders, ...near]), ...sampleOf(graph, OTHERS, lacks)];
}
