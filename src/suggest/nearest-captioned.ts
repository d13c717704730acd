import { dot, type Node, TopK } from '../graph/index';
import type { ItemGraph } from './item-graph';
import type { Views } from './views';

/** Comparing a picture with this many takes about 4 ms. */
const MOST_COMPARED = 20_000;
/** The search along links keeps this many times more captioned pictures than it is asked for. */
const SURPLUS = 1.5;

/**
 * The captioned items nearest to one, other than itself, by the senses of `views`. Where there are too many to
 * compare within a frame, it follows the links from the item instead, and may miss a few.
 */
export function nearestCaptioned(graph: ItemGraph, views: Views, item: Node, count: number): Node[] {
  const found = views.senses.flatMap((sense) =>
    graph
      .valuesOf(item, sense)
      .flatMap((value) => nearestBy(graph, sense, value, views.smoothed(value), count))
      .map((other) => graph.ownerOf(other)),
  );
  if (views.senses.length === 1) return found;
  return [...new Set(found)]
    .map((other) => ({ other, cosine: dot(views.of(item), views.of(other)) }))
    .sort((a, b) => b.cosine - a.cosine)
    .slice(0, count)
    .map(({ other }) => other);
}

function nearestBy(
  graph: ItemGraph,
  sense: string,
  value: Node,
  vector: Float32Array,
  count: number,
): Node[] {
  const own = graph.ownerOf(value);
  const isWanted = (item: Node) => item !== own && graph.has(item, 'terms');
  const captioned = graph.holders('terms');
  if (Math.min(captioned, graph.holders(sense)) > MOST_COMPARED && graph.pending < MOST_COMPARED / 10) {
    const width = Math.ceil(SURPLUS * count * Math.max(1, graph.holders(sense) / captioned));
    const found = alongLinks(graph, value, vector, width).filter((other) => isWanted(graph.ownerOf(other)));
    // The links may end in an island of copies, or in a stretch that nobody has captioned.
    if (found.length >= count) return found.slice(0, count);
  }
  return [...graph.nearest(sense, vector, count, isWanted).nodes];
}

/** Beam search: follows the links of the `width` nearest so far, until all of those have been followed. */
export function alongLinks(graph: ItemGraph, start: Node, vector: Float32Array, width: number): Node[] {
  const sense = graph.attributeOf(start);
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
        beam.offer(other, dot(vector, graph.vector(other)));
      });
    }
    const { ids, scores } = beam.take();
    nearest = [...ids];
    for (const [i, look] of nearest.entries()) beam.offer(look, scores[i]);
  }
  return nearest;
}
