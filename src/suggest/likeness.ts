import type { ItemGraph } from './item-graph';

/** How much items look like one: the sum over its regions of each one's best match. Unplaced items come last. */
export function likenessTo(graph: ItemGraph, file: string): (other: string) => number {
  const looksOf = (name: string) => {
    const item = graph.objectNode(name);
    return item === undefined ? [] : graph.valuesOf(item, 'looks');
  };
  const own = looksOf(file);
  return (other) => {
    if (other === file) return Number.MAX_VALUE;
    const theirs = looksOf(other);
    if (theirs.length === 0) return -Number.MAX_VALUE;
    let sum = 0;
    for (const look of own) {
      let best = Number.NEGATIVE_INFINITY;
      for (const their of theirs) best = Math.max(best, graph.similarity(look, their));
      sum += best;
    }
    return sum;
  };
}
