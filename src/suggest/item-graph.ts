import type { MixedMediaGraph, Node, Walk } from '../graph/index';

/** A graph whose items have the attributes `terms`, `folder`, `words` and `text`, and some senses. */
export type ItemGraph = MixedMediaGraph;

/** The seeds are one step from the terms, so the far reaches of the walk matter little. */
const VOTE_EPSILON = 1e-5;

export type WeightedNodes = [Node, number][];

/** Unlike nodes, names do not depend on the order of updates. */
export const byLabel = (graph: ItemGraph, a: Node, b: Node) => (graph.label(a) < graph.label(b) ? -1 : 1);

export const termsOf = (graph: ItemGraph, item: Node) =>
  graph.valuesOf(item, 'terms').map((term) => graph.label(term));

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
