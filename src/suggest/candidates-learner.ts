import type { Node } from '../graph/index';
import { dot, kernelOf, products, ridgeSolver } from '../math/index';
import type { ItemGraph } from './item-graph';
import { chanceOf, fitLogistic } from './ranking/logistic';
import type { Method } from './ranking/method';
import { Views } from './ranking/views';

interface Teaching {
  senses: string[];
  term: Node;
  holders: Set<Node>;
  /** A sample of the holders. */
  having: Node[];
  examples: Node[];
}

/** The weights of the bias, the senses and the other keywords while there are few examples. */
const PRIOR = [-3, 6, 0.5];
const PRECISION = 1;

/**
 * Learns the chance that one term suits an item: by kernel ridge regression on the examples' vectors, weighed
 * with the item's other keywords. No item's own label counts for it, so a wrong one can be found.
 */
export function learnTerm(graph: ItemGraph, { spreads, fit: { kernel } }: Method, teaching: Teaching) {
  const { holders, examples } = teaching;
  const views = new Views(graph, teaching.senses, spreads, kernel);
  const appearanceOf = (item: Node) => views.of(item);
  const vectors = examples.map(appearanceOf);
  const solve = ridgeSolver(products(vectors), kernel);
  const labels = examples.map((item) => Number(holders.has(item)));
  const weights = solve(labels);
  // Left out, an example is predicted as yᵢ − αᵢ / (K + λI)⁻¹ᵢᵢ.
  const leftOut = new Map(
    examples.map((item, i) => {
      const unit = new Float32Array(examples.length);
      unit[i] = 1;
      return [item, labels[i] - weights[i] / solve(unit)[i]];
    }),
  );

  const liftOf = keywordLift(graph, teaching);
  const featuresOf = (item: Node, bySenses: number) => [1, bySenses, liftOf(item)];
  const outcomes = [...leftOut].map(([item, bySenses]) => ({
    features: featuresOf(item, bySenses),
    right: holders.has(item),
  }));
  const fit = fitLogistic(outcomes, PRIOR, PRECISION);

  return (items: Node[]): number[] =>
    products(items.map(appearanceOf), vectors).map((cosines, i) => {
      const bySenses =
        leftOut.get(items[i]) ??
        dot(
          weights,
          cosines.map((cosine) => kernelOf(kernel, cosine)),
        );
      return chanceOf(fit, featuresOf(items[i], bySenses));
    });
}

/** The log of how much likelier an item's other keywords make the term. With none, 0. */
function keywordLift(graph: ItemGraph, { term, holders, having }: Teaching) {
  const frequency = holders.size / graph.holders('terms');
  const sampled = new Set(having);
  const together = new Map<Node, number>();
  for (const item of having) {
    for (const other of graph.valuesOf(item, 'terms')) together.set(other, (together.get(other) ?? 0) + 1);
  }
  return (item: Node): number => {
    const others = graph.valuesOf(item, 'terms').filter((other) => other !== term);
    const shares = others.map((other) => {
      const both = (((together.get(other) ?? 0) - Number(sampled.has(item))) * holders.size) / having.length;
      // The item's own caption gives way to an average one.
      return (both + frequency) / graph.count(other);
    });
    const mean = shares.reduce((sum, share) => sum + share, frequency) / (shares.length + 1);
    return Math.log(mean / frequency);
  };
}
