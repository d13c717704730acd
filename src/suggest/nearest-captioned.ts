import { dot, type Node, TopK } from '../graph/index';
import type { ItemGraph } from './item-graph';
import type { Views } from './views';

/** Comparing an item with this many takes about 4 ms. */
const MOST_COMPARED = 20_000;
/** The search along links keeps this many times more items than it is asked for. */
const SURPLUS = 1.5;

/** The items to search among, and about how many they are. */
export interface Among {
  accept(item: Node): boolean;
  size: number;
}

export const captionedIn = (graph: ItemGraph): Among => ({
  accept: (item) => graph.has(item, 'terms'),
  size: graph.holders('terms'),
});

/** The captioned items nearest to one, other than itself, by the senses of `views`. */
export function nearestCaptioned(graph: ItemGraph, views: Views, item: Node, count: number): Node[] {
  const captioned = captionedIn(graph);
  const found = views.senses.flatMap((sense) =>
    graph
      .valuesOf(item, sense)
      .flatMap((value) => nearestTo(graph, value, views.smoothed(value), count, captioned))
      .map((other) => graph.ownerOf(other)),
  );
  if (views.senses.length === 1) return found;
  return [...new Set(found)]
    .map((other) => ({ other, cosine: dot(views.of(item), views.of(other)) }))
    .sort((a, b) => b.cosine - a.cosine)
    .slice(0, count)
    .map(({ other }) => other);
}

/**
 * The values of other items that are nearest to a vector at or beside `value`. Where there are too many to compare
 * within a frame, it follows the links from there instead, and may miss a few.
 */
export function nearestTo(
  graph: ItemGraph,
  value: Node,
  vector: Float32Array,
  count: number,
  { accept, size }: Among,
): Node[] {
  const [own, sense = ''] = [graph.ownerOf(value), graph.attributeOf(value)];
  const isWanted = (item: Node) => item !== own && accept(item);
  if (Math.min(size, graph.holders(sense)) > MOST_COMPARED && graph.pending < MOST_COMPARED / 10) {
    const width = Math.ceil(SURPLUS * count * Math.max(1, graph.holders(sense) / size));
    const found = alongLinks(graph, value, vector, width).filter((other) => isWanted(graph.ownerOf(other)));
    // The links may end in an island of copies, or in a stretch that nobody has captioned.
    if (found.length >= count) return found.slice(0, count);
  }
  return [...graph.nearest(sense, vector, count, isWanted).nodes];
}

/** Beam search: follows the links of the `width` nearest so far, until all of those have been followed. */
export function alongLinks(graph: ItemGraph, start: Node, vector: Float32Array, width: number): Node[] {
  const sense = graph.attributeOf(start);
  const attribute = graph.attributes[sense ?? ''];
  const likeness = (other: Node) =>
    'metric' in attribute && attribute.metric === 'dot'
      ? dot(vector, graph.vector(other))
      : graph.similarity(start, other);
  const seen = new Set([start]);
  const followed = new Set<Node>();
  const beam = new TopK(width);
  let nearest = [start];
  for (
    let frontier = nearest;
    frontier.length > 0;
    frontier = nearest.filter((look) => !followed.has(look))
  ) {
    for (const look of frontier) {
      followed.add(look);
      graph.forEachLink(look, (other) => {
        if (seen.has(other) || graph.attributeOf(other) !== sense) return;
        seen.add(other);
        beam.offer(other, likeness(other));
      });
    }
    const { ids, scores } = beam.take();
    nearest = [...ids];
    for (const [i, look] of nearest.entries()) beam.offer(look, scores[i]);
  }
  return nearest;
}
