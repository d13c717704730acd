import type { Node } from '../../graph/index';
import { dot, TopK } from '../../math/index';
import type { ItemGraph } from '../item-graph';
import type { Views } from './views';

/** Comparing an item with this many takes about 4 ms. */
const MOST_COMPARED = 20_000;
/**
 * The search along links follows those of this share of the items that it is asked for, and meets the rest on the
 * way. On 100,000 crops it finds 92% of the nearest 200 and 99.9% of the nearest 20, and more is no more accurate.
 */
const FOLLOWED = 0.75;
const FEWEST_FOLLOWED = 32;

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
    const width = Math.ceil(
      Math.max(FEWEST_FOLLOWED, FOLLOWED * count) * Math.max(1, graph.holders(sense) / size),
    );
    const found = alongLinks(graph, value, vector, { width, count }, (other) =>
      isWanted(graph.ownerOf(other)),
    );
    // The links may end in an island of copies, or in a stretch that nobody has captioned.
    if (found.length >= count) return found;
  }
  return [...graph.nearest(sense, vector, count, isWanted).nodes];
}

/**
 * Beam search: follows the links of the `width` nearest so far, until all of those have been followed. Gives the
 * `count` nearest accepted values that it has met.
 */
export function alongLinks(
  graph: ItemGraph,
  start: Node,
  vector: Float32Array,
  { width, count }: { width: number; count: number },
  accept: (value: Node) => boolean,
): Node[] {
  const sense = graph.attributeOf(start);
  const attribute = graph.attributes[sense ?? ''];
  const likeness = (other: Node) =>
    'metric' in attribute && attribute.metric === 'dot'
      ? dot(vector, graph.vector(other))
      : graph.similarity(start, other);
  const seen = new Set([start]);
  const followed = new Set<Node>();
  const [beam, best] = [new TopK(width), new TopK(count)];
  let nearest = [start];
  for (
    let frontier = nearest;
    frontier.length > 0;
    frontier = nearest.filter((value) => !followed.has(value))
  ) {
    for (const value of frontier) {
      followed.add(value);
      graph.forEachLink(value, (other) => {
        if (seen.has(other) || graph.attributeOf(other) !== sense) return;
        seen.add(other);
        const score = likeness(other);
        beam.offer(other, score);
        if (best.admits(score) && accept(other)) best.offer(other, score);
      });
    }
    const { ids, scores } = beam.take();
    nearest = [...ids];
    for (const [i, value] of nearest.entries()) beam.offer(value, scores[i]);
  }
  return [...best.take().ids];
}
