import type { Node } from '../graph/index';
import { TopK } from '../math/index';
import { holds, type ItemGraph, sensesOf } from './item-graph';
import type { Ranking } from './ranking/ranking';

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

/** The captioned items that did most to suggest a term: those with the heaviest links, then look-alikes. */
export function evidenceFor({ graph, scorer }: Ranking, file: string, term: string, top: number): string[] {
  const item = graph.objectNode(file);
  const node = graph.tokenNode('terms', term);
  if (item === undefined || node === undefined) return [];
  const nameOf = (value: Node) => graph.label(graph.ownerOf(value));
  const heaviest = (links: [Node, number][]) => links.sort((a, b) => b[1] - a[1]).map(([other]) => other);

  const links = scorer.evidence(item);
  const linked = heaviest(links.filter(([other, weight]) => weight > 0 && holds(graph, other, node)));
  const holders = linked.length >= top ? [] : graph.objectsOf(node).filter((other) => other !== item);
  const alike = sensesOf(graph, item).flatMap((sense) =>
    graph.valuesOf(item, sense).flatMap((value) => {
      const best = new TopK(Math.min(top, graph.size), (a, b) => nameOf(a) < nameOf(b));
      for (const holder of holders)
        for (const theirs of graph.valuesOf(holder, sense))
          best.offer(theirs, graph.similarity(value, theirs));
      const { ids, scores } = best.take();
      return Array.from(ids, (near, i): [Node, number] => [graph.ownerOf(near), scores[i]]);
    }),
  );
  return [...new Set([...linked, ...heaviest(alike), ...holders.slice(0, top)])]
    .slice(0, top)
    .map((other) => graph.label(other));
}
