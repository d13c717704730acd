import type { ItemGraph } from './item-graph';
import { sensesOf } from './senses';

/** How like one item others are: the sum over its vectors of each one's best match. Those with none come last. */
export function likenessTo(graph: ItemGraph, file: string): (other: string) => number {
  const item = graph.objectNode(file);
  const own =
    item === undefined
      ? []
      : sensesOf(graph, item).map((sense) => ({ sense, values: graph.valuesOf(item, sense) }));
  return (name) => {
    if (name === file) return Number.MAX_VALUE;
    const other = graph.objectNode(name);
    let sum: number | undefined;
    for (const { sense, values } of own) {
      const theirs = other === undefined ? [] : graph.valuesOf(other, sense);
      if (theirs.length === 0) continue;
      for (const value of values) {
        let best = -Infinity;
        for (const their of theirs) best = Math.max(best, graph.similarity(value, their));
        sum = (sum ?? 0) + best;
      }
    }
    return sum ?? -Number.MAX_VALUE;
  };
}
