import type { Node } from '../graph/index';
import type { ItemGraph } from './item-graph';
import type { Method } from './ranking/method';
import type { TermShares } from './ranking/share-table';
import type { TermList } from './ranking/term-list';

/**
 * The paper's walk, from the item with the keywords given. The masses are scaled to add up to about the
 * length of an average caption: they rank terms, and are not calibrated.
 */
export function publishedWalk(
  { graph, method, list }: { graph: ItemGraph; method: Method; list: TermList },
  item: Node,
  given: string[],
  length: number,
): TermShares {
  graph.linkObject(item);
  const { places, values } = graph.without(item, 'terms', () => {
    const keywords = given
      .flatMap((term) => graph.tokenNode('terms', term) ?? [])
      .filter((node) => graph.degree(node) > 0);
    const seeds = keywords.map((node): [Node, number] => [node, 1 / (graph.degree(item) + keywords.length)]);
    return list.sharesIn(graph.walk([[item, 1], ...seeds], { restart: method.restart }));
  });
  const taken = new Set(given.map((term) => list.placeOf(term)));
  const masses = values.map((mass, i) => (taken.has(places[i]) ? 0 : mass));
  const total = masses.reduce((sum, mass) => sum + mass, 0);
  return { places, values: masses.map((mass) => mass && 1 - Math.exp((-length * mass) / total)) };
}
