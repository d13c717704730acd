import type { ItemGraph } from './item-graph';
import { sensesOf } from './senses';

/** How like one item others are: the sum over its vectors of each one's best match. Those with none come last. */
export function likenessTo(graph: ItemGraph, file: string): (other: string) => number {
  const item = graph.objectNode(file);
  const values =
    item === undefined ? [] : sensesOf(graph, item).flatMap((sense) => graph.valuesOf(item, sense));
  const matches = values.map((value) => graph.bestMatches(value));
  return (name) => {
    if (name === file) return Number.MAX_VALUE;
    const other = graph.objectNode(name) ?? -1;
    let sum: number | undefined;
    for (const byObject of matches) if (byObject[other] > -Infinity) sum = (sum ?? 0) + byObject[other];
    return sum ?? -Number.MAX_VALUE;
  };
}
