import type { Node } from '../../graph/index';
import { dot, kernelOf, products, ridgeSolver } from '../../math/index';
import type { ItemGraph, WeightedNodes } from '../item-graph';
import type { Method } from './method';
import { nearestCaptioned } from './nearest-captioned';
import type { Views } from './views';

/** On Corel5k's training items, 120 was a point behind kernel ridge over all captions, and 200 half that. */
export const NEIGHBOURS = 200;

/** For links weighted by similarity alone. */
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
export function learnLinks(
  graph: ItemGraph,
  views: Views,
  { fit, neighbourWeights }: Method,
  item: Node,
): Neighbourhood {
  const items = nearestCaptioned(graph, views, item, NEIGHBOURS);
  if (items.length === 0) return { cosines: new Map(), links: [] };
  const vectors = items.map((other) => views.of(other));
  const cosines = vectors.map((vector) => dot(vector, views.of(item)));
  const weights =
    neighbourWeights === 'cosine'
      ? shares(cosines.map((cosine) => Math.exp(PLAIN_SHARPNESS * cosine)))
      : ridgeSolver(products(vectors), fit.kernel)(cosines.map((cosine) => kernelOf(fit.kernel, cosine)));
  return {
    cosines: new Map(items.map((other, i) => [other, cosines[i]])),
    links: items.map((other, i) => [other, weights[i]]),
  };
}

export function shares(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}
