import type { Node } from '../graph/index';
import { type ItemGraph, massByTerm, withoutCaption } from './item-graph';

/**
 * The paper's walk, from the item with the keywords given. The masses are scaled to add up to about the
 * length of an average caption: they rank terms, and are not calibrated.
 */
export function publishedWalk(
  graph: ItemGraph,
  restart: number,
  item: Node,
  given: string[],
  length: number,
) {
  return withoutCaption(graph, item, () => {
    graph.linkObject(item);
    const keywords = given.flatMap((term) => graph.tokenNode('terms', term) ?? []);
    const seeds = keywords.map((node): [Node, number] => [node, 1 / (graph.degree(item) + keywords.length)]);
    const masses = massByTerm(graph, graph.walk([[item, 1], ...seeds], { restart }));
    for (const term of given) masses.delete(term);
    const total = [...masses.values()].reduce((sum, mass) => sum + mass, 0);
    return new Map([...masses].map(([term, mass]) => [term, 1 - Math.exp((-length * mass) / total)]));
  });
}
