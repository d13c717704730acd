import type { Node } from '../graph/index';
import type { Ranking } from './ranking';
import { sensesOf } from './senses';

/** The captioned items that did most to suggest a term: those with the heaviest links, then look-alikes. */
export function evidenceFor(
  { graph, method, finder }: Ranking,
  file: string,
  term: string,
  top: number,
): string[] {
  const item = graph.objectNode(file);
  const node = graph.tokenNode('terms', term);
  if (item === undefined || node === undefined) return [];
  const holders = new Set(graph.objectsOf(node));
  holders.delete(item);
  const heaviest = (links: [Node, number][]) => links.sort((a, b) => b[1] - a[1]).map(([other]) => other);

  const links = method.published ? [] : finder.neighbourhood(item).links;
  const linked = heaviest(links.filter(([other, weight]) => weight > 0 && holders.has(other)));
  const alike = (linked.length >= top ? [] : sensesOf(graph, item)).flatMap((sense) =>
    graph.valuesOf(item, sense).flatMap((value) => {
      const { nodes, similarities } = graph.nearest(sense, graph.vector(value), top, (other) =>
        holders.has(other),
      );
      return Array.from(nodes, (near, i): [Node, number] => [graph.ownerOf(near), similarities[i]]);
    }),
  );
  return [...new Set([...linked, ...heaviest(alike), ...holders])]
    .slice(0, top)
    .map((other) => graph.label(other));
}
