import type { Node } from '../../graph/index';
import { TopK } from '../../math/index';
import { byLabel, type ItemGraph, type WeightedNodes } from '../item-graph';

const NEAREST = 20;
/** The rarest words go first, so those that this cuts off say least. */
const MOST_VISITED = 20_000;
/** The weight that is left to frequency: that of one item with this cosine. */
const SLIGHT_COSINE = 0.1;

/** Links to the captioned items whose texts share most rare words with an item's. They add up to less than 1. */
export function linksByText(graph: ItemGraph, item: Node): WeightedNodes {
  const words = graph
    .valuesOf(item, 'text')
    .sort((a, b) => graph.count(a) - graph.count(b) || byLabel(graph, a, b));
  const rarity = (word: Node) => Math.log((graph.holders('text') + 1) / graph.count(word)) ** 2;
  const whole = words.reduce((sum, word) => sum + rarity(word), 0);
  const shared = new Map<Node, number>();
  let visited = 0;
  for (const word of words) {
    visited += graph.count(word);
    if (visited > MOST_VISITED) break;
    const weight = rarity(word) / whole;
    for (const other of graph.objectsOf(word)) {
      if (other !== item && graph.has(other, 'terms')) shared.set(other, (shared.get(other) ?? 0) + weight);
    }
  }
  const best = new TopK(NEAREST, (a, b) => byLabel(graph, a, b) < 0);
  // A cosine, if the other text's words are as rare as this one's.
  for (const [other, weight] of shared)
    best.offer(other, weight * Math.sqrt(words.length / graph.valuesOf(other, 'text').length));
  const { ids, scores } = best.take();
  const total = scores.reduce((sum, cosine) => sum + cosine ** 2, SLIGHT_COSINE ** 2);
  return Array.from(ids, (other, i) => [other, scores[i] ** 2 / total]);
}
