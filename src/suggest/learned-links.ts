import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import type { Node } from '../graph/index';
import type { ItemGraph, Seeds } from './item-graph';

const NEIGHBOURS = 120;
const RIDGE = 0.3;

const kernel = (cosine: number) => Math.exp(2 * (cosine - 1));

/**
 * Links from a picture to its nearest captioned items, weighted by kernel ridge regression:
 * w = (K + λI)⁻¹k. Items that look alike share their weight, and a weight may be negative.
 */
export function learnedLinks(graph: ItemGraph, item: Node): Seeds {
  const [picture] = graph.valuesOf(item, 'looks');
  if (picture === undefined) return [];
  const captioned = (other: Node) => other !== item && graph.has(other, 'terms');
  const { nodes, similarities } = graph.nearest('looks', graph.vector(picture), NEIGHBOURS, captioned);
  if (nodes.length === 0) return [];
  const gram = new Matrix(nodes.length, nodes.length);
  for (let i = 0; i < nodes.length; i++) {
    gram.set(i, i, 1 + RIDGE);
    for (let j = 0; j < i; j++) {
      const value = kernel(graph.similarity(nodes[i], nodes[j]));
      gram.set(i, j, value).set(j, i, value);
    }
  }
  const weights = new CholeskyDecomposition(gram).solve(
    Matrix.columnVector(Array.from(similarities, kernel)),
  );
  return Array.from(nodes, (node, i) => [graph.ownerOf(node), weights.get(i, 0)]);
}
