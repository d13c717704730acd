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
      for (const value of theirs.length > 0 ? values : [])
        sum = (sum ?? 0) + Math.max(...theirs.map((their) => graph.similarity(value, their)));
    }
    return sum ?? -Number.MAX_VALUE;
  };
}
