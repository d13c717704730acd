/** Finds the captioned items nearest to an item, by its vectors or its text, and weighs their votes. */
import type { Node } from '../../graph/index';
import { cosinesAmong, dot, dotEach, kernelOf, ridgeSolver, sum, TopK } from '../../math/index';
import { byLabel, type ItemGraph, rarityOf, type WeightedNodes } from '../item-graph';
import type { ItemEmbeddings } from './embeddings';
import type { Method } from './method';

/** Comparing an item with this many takes about 4 ms. */
const MOST_COMPARED = 20_000;
/**
 * The search along links follows those of this share of the items that it is asked for, and meets the rest on the
 * way. On 100,000 crops it finds 92% of the nearest 200 and 99.9% of the nearest 20, and more is no more accurate.
 */
const FOLLOWED = 0.75;
const FEWEST_FOLLOWED = 32;

/** The items to search among, and about how many they are. */
export interface ItemFilter {
  accept(item: Node): boolean;
  size: number;
}

export const captionedIn = (graph: ItemGraph): ItemFilter => ({
  accept: (item) => graph.has(item, 'terms'),
  size: graph.holders('terms'),
});

/** The captioned items nearest to one, other than itself, by the senses of `embeddings`. */
export function nearestCaptioned(
  graph: ItemGraph,
  embeddings: ItemEmbeddings,
  item: Node,
  count: number,
): Node[] {
  const captioned = captionedIn(graph);
  const found = embeddings.senses.flatMap((sense) =>
    graph
      .valuesOf(item, sense)
      .flatMap((value) => nearestTo(graph, value, embeddings.smoothed(value), count, captioned))
      .map((other) => graph.ownerOf(other)),
  );
  if (embeddings.senses.length === 1) return found;
  return [...new Set(found)]
    .map((other) => ({ other, cosine: dot(embeddings.of(item), embeddings.of(other)) }))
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
  { accept, size }: ItemFilter,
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
  const likenessesOf = (others: Node[]) =>
    'metric' in attribute && attribute.metric === 'dot'
      ? dotEach(
          vector,
          others.map((other) => graph.vector(other)),
        )
      : others.map((other) => graph.similarity(start, other));
  const seen = new Set([start]);
  const followed = new Set<Node>();
  const [beam, best] = [new TopK(width), new TopK(count)];
  let met: Node[] = [];
  const meet = (other: Node) => {
    if (graph.attributeOf(other) === sense && seen.size < seen.add(other).size) met.push(other);
  };
  for (let frontier = [start]; frontier.length > 0; met = []) {
    for (const value of frontier) {
      followed.add(value);
      graph.forEachLink(value, meet);
    }
    const scores = likenessesOf(met);
    for (let at = 0; at < met.length; at++) {
      beam.offer(met[at], scores[at]);
      if (best.admits(scores[at]) && accept(met[at])) best.offer(met[at], scores[at]);
    }
    frontier = beam.peek().filter((value) => !followed.has(value));
  }
  return [...best.take().ids];
}

const SIMILAR_TEXTS = 20;
/** A limit on the items visited. The rarest words go first, so the words that it cuts off say least. */
const MOST_VISITED = 20_000;
/** The weight that is left to frequency: that of one item with this cosine. */
const SLIGHT_COSINE = 0.1;

/** Links to the captioned items whose texts share most rare words with an item's. They add up to less than 1. */
export function linksByText(graph: ItemGraph, item: Node): WeightedNodes {
  const words = graph
    .valuesOf(item, 'text')
    .sort((a, b) => graph.count(a) - graph.count(b) || byLabel(graph, a, b));
  const rarity = (word: Node) => rarityOf(graph, word) ** 2;
  const whole = sum(words.map(rarity));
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
  const best = new TopK(SIMILAR_TEXTS, (a, b) => byLabel(graph, a, b) < 0);
  // A cosine, if the other text's words are as rare as this one's.
  for (const [other, weight] of shared)
    best.offer(other, weight * Math.sqrt(words.length / graph.valuesOf(other, 'text').length));
  const { ids, scores } = best.take();
  const total = scores.reduce((all, cosine) => all + cosine ** 2, SLIGHT_COSINE ** 2);
  return Array.from(ids, (other, i) => [other, scores[i] ** 2 / total]);
}

/** On Corel5k's training items, 120 was a point behind kernel ridge over all captions, and 200 half that. */
export const NEIGHBOURS = 200;

/** The sharpness of the weights where they come from cosines alone. */
const PLAIN_SHARPNESS = 10;

export interface Neighbourhood {
  /** The nearest captioned items, each with its cosine to the item. */
  cosines: Map<Node, number>;
  links: WeightedNodes;
}

/**
 * Links from an item to its nearest captioned items, weighted by kernel ridge regression:
 * w = (K + λI)⁻¹k. Items that look alike share their weight, and a weight may be negative.
 */
export function weighNeighbours(
  graph: ItemGraph,
  embeddings: ItemEmbeddings,
  { fit, neighbourWeights }: Method,
  item: Node,
): Neighbourhood {
  const items = nearestCaptioned(graph, embeddings, item, NEIGHBOURS);
  if (items.length === 0) return { cosines: new Map(), links: [] };
  const among = cosinesAmong(embeddings.ofEach([...items, item]));
  const [cosines] = among.splice(-1);
  const weights =
    neighbourWeights === 'cosine'
      ? proportions(Array.from(cosines, (cosine) => Math.exp(PLAIN_SHARPNESS * cosine)))
      : ridgeSolver(among, fit.kernel)(cosines.map((cosine) => kernelOf(fit.kernel, cosine)));
  return {
    cosines: new Map(items.map((other, i) => [other, cosines[i]])),
    links: items.map((other, i) => [other, weights[i]]),
  };
}

/** Scales weights to add up to 1. */
export function proportions(weights: number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}
