import { type MixedMediaGraph, type Node, TopK } from '../graph/index';

export interface ScoredValue {
  /** A value: `graph.label` names a token, and `graph.ownerOf` finds the object of any other. */
  node: Node;
  /** From 0 to 1. */
  score: number;
}

export interface GoesWithOptions {
  /** 10 by default. */
  top?: number;
  /** Narrows the answers. */
  accept?: (value: Node) => boolean;
}

/** The values of the attribute `to` that go with some values of one attribute, best first. */
export function goesWith(
  graph: MixedMediaGraph,
  from: readonly Node[],
  to: string,
  { top = 10, accept }: GoesWithOptions = {},
): ScoredValue[] {
  const { nodes, mass } = graph.walk(from.map((node) => [node, 1 / from.length]));
  const best = new TopK(Math.min(top, nodes.length));
  nodes.forEach((node, at) => {
    if (graph.attributeOf(node) !== to || from.includes(node) || accept?.(node) === false) return;
    best.offer(node, mass[at] / Math.sqrt(Math.max(1, graph.degree(node))));
  });
  const { ids, scores } = best.take();
  return Array.from(ids, (node, rank) => ({ node, score: scores[rank] }));
}
