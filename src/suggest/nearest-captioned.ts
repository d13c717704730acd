import { dot, type Node, TopK } from '../graph/index';
import type { ItemGraph } from './item-graph';

/** Comparing a picture with this many takes about 4 ms. */
const MOST_COMPARED = 20_000;
/** The search along links keeps this many times more captioned pictures than it is asked for. */
const SURPLUS = 1.5;

/**
 * The captioned pictures nearest to a vector, other than `look`'s own, as their `looks` nodes. Where there are
 * too many to compare within a frame, it follows the links from `look` instead, and may miss a few.
 */
export function nearestCaptioned(graph: ItemGraph, look: Node, vector: Float32Array, count: number): Node[] {
  const own = graph.ownerOf(look);
  const isWanted = (item: Node) => item !== own && graph.has(item, 'terms');
  const captioned = graph.holders('terms');
  if (captioned > MOST_COMPARED && graph.pending < MOST_COMPARED / 10) {
    const width = Math.ceil((SURPLUS * count * graph.holders('looks')) / captioned);
    const found = alongLinks(graph, look, vector, width).filter((other) => isWanted(graph.ownerOf(other)));
    // The links may end in an island of copies, or in a stretch that nobody has captioned.
    if (found.length >= count) return found.slice(0, count);
  }
  return [...graph.nearest('looks', vector, count, isWanted).nodes];
}

/** Beam search: follows the links of the `width` nearest so far, until all of those have been followed. */
export function alongLinks(graph: ItemGraph, start: Node, vector: Float32Array, width: number): Node[] {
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
        if (seen.has(other) || graph.attributeOf(other) !== 'looks') return;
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
