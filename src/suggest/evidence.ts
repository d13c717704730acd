import type { Node } from '../graph/index';
import { TopK } from '../math/index';
import { holds } from './item-graph';
import type { Ranking } from './ranking/ranking';
import { sensesOf } from './senses';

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
