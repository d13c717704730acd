/** Finds the items that a term suits and that lack it, or that have it and should not. */
import { tally } from '../captions/grouping';
import type { Node } from '../graph/index';
import { addScaled, dot, kernelOf, products, ridgeSolver, spread } from '../math/index';
import { byLabel, groupBySenses, hasVectorIn, type ItemGraph } from './item-graph';
import { ItemEmbeddings } from './ranking/embeddings';
import { chanceOf, fitLogistic } from './ranking/logistic';
import type { Method } from './ranking/method';

interface TrainingSet {
  senses: string[];
  term: Node;
  holders: Set<Node>;
  /** A sample of the holders. */
  sample: Node[];
  examples: Node[];
}

/** The weights of the bias, the senses and the other keywords while there are few examples. */
const PRIOR = [-3, 6, 0.5];
const PRECISION = 1;

/**
 * Learns the chance that one term suits an item: by kernel ridge regression on the examples' vectors, weighed
 * with the item's other keywords. No item's own label counts for it, so a wrong one can be found.
 */
function learnTerm(graph: ItemGraph, { spreads, fit: { kernel } }: Method, training: TrainingSet) {
  const { holders, examples } = training;
  const embeddings = new ItemEmbeddings(graph, training.senses, spreads, kernel);
  const vectors = examples.map((item) => embeddings.of(item));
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

  const liftOf = keywordLift(graph, training);
  const featuresOf = (item: Node, byRidge: number) => [1, byRidge, liftOf(item)];
  const labelled = [...leftOut].map(([item, byRidge]) => ({
    features: featuresOf(item, byRidge),
    right: holders.has(item),
  }));
  const fit = fitLogistic(labelled, PRIOR, PRECISION);

  return (items: Node[]): number[] =>
    products(
      items.map((item) => embeddings.of(item)),
      vectors,
    ).map((cosines, i) => {
      const byRidge =
        leftOut.get(items[i]) ??
        dot(
          weights,
          cosines.map((cosine) => kernelOf(kernel, cosine)),
        );
      return chanceOf(fit, featuresOf(items[i], byRidge));
    });
}

/** The log of how much likelier an item's other keywords make the term. With none, 0. */
function keywordLift(graph: ItemGraph, { term, holders, sample }: TrainingSet) {
  const frequency = holders.size / graph.holders('terms');
  const sampled = new Set(sample);
  const together = tally(sample.flatMap((item) => graph.valuesOf(item, 'terms')));
  return (item: Node): number => {
    const others = graph.valuesOf(item, 'terms').filter((other) => other !== term);
    const shares = others.map((other) => {
      const both = (((together.get(other) ?? 0) - Number(sampled.has(item))) * holders.size) / sample.length;
      // The item's own caption gives way to an average one.
      return (both + frequency) / graph.count(other);
    });
    const mean = shares.reduce((sum, share) => sum + share, frequency) / (shares.length + 1);
    return Math.log(mean / frequency);
  };
}

export interface CandidateQuery {
  term: Node;
  kind: 'lacking' | 'doubtful';
  top: number;
  /** The items of which a person has said that the term does not suit them, by name. */
  refused: Node[];
  eligible(item: Node): boolean;
  /** Items that are scored and returned beside the best, wherever they lie. */
  also?: Set<Node>;
}

/** How many items of each kind a term is learned from. The cost is cubic in their sum. */
const EXAMPLES = { holders: 50, refused: 50, closest: 110, any: 70 };
const SHORTLIST = 250;
/** Enough of a term's items for their mean vector, and for the keywords that go with it. */
const SAMPLE = 1000;
/** Rocchio's weight of what was refused, against 1 for what has the term. */
const REFUSED_WEIGHT = 0.3;

/** The eligible items that a term suits best, or worst. Each medium is judged by its own senses. */
export function candidatesFor(graph: ItemGraph, method: Method, search: CandidateQuery) {
  const sign = search.kind === 'lacking' ? 1 : -1;
  const media = groupBySenses(graph, graph.objects());
  return media
    .flatMap(({ senses, items }) => {
      const members = media.length > 1 ? new Set(items) : undefined;
      const eligible = (item: Node) => members?.has(item) !== false && search.eligible(item);
      return scoreCandidates(graph, method, senses, { ...search, eligible });
    })
    .sort((a, b) => sign * (b.confidence - a.confidence))
    .filter(({ file }, rank) => rank < search.top || search.also?.has(graph.objectNode(file) ?? -1));
}

/** One pass along the direction in which a term's items lie draws up a shortlist, for a learner of that term alone. */
function scoreCandidates(graph: ItemGraph, method: Method, senses: string[], search: CandidateQuery) {
  const { term, kind, top, eligible } = search;
  const isIndexed = hasVectorIn(graph, senses);
  const byName = (a: Node, b: Node) => byLabel(graph, a, b);
  const holders = new Set(graph.objectsOf(term));
  const sample = spread([...holders].filter(isIndexed).sort(byName), SAMPLE);
  if (sample.length === 0) return [];
  const refused = search.refused.filter((item) => isIndexed(item) && !holders.has(item));

  const directions = senses.map((sense) => {
    const direction = new Float32Array(method.spreads[sense].length);
    addMean(direction, graph, sense, sample, 1);
    addMean(direction, graph, sense, spread(refused, SAMPLE), -REFUSED_WEIGHT);
    return { sense, direction };
  });
  const along = (sign: number, count: number, accept: (item: Node) => boolean) => {
    const found = directions.flatMap(({ sense, direction }) => {
      const query = direction.map((value) => sign * value);
      return [...graph.nearest(sense, query, Math.min(count, graph.size), accept).nodes];
    });
    return [...new Set(found.map((value) => graph.ownerOf(value)))];
  };

  const isCaptioned = (item: Node) => graph.has(item, 'terms');
  const indexed = [...graph.objects()].filter(isIndexed);
  const isUnlike = (item: Node) =>
    directions
      .flatMap(({ sense, direction }) =>
        graph.valuesOf(item, sense).map((value) => dot(direction, graph.vector(value))),
      )
      .reduce((sum, product) => sum + product, 0) < 0;
  // Where few captions are without the term, items that look unlike it stand in for them.
  const contrasting =
    graph.holders('terms') - holders.size >= EXAMPLES.any / 2
      ? indexed.filter(isCaptioned)
      : spread(indexed, SAMPLE).filter(isUnlike);
  const examples = new Set([
    ...spread(sample, EXAMPLES.holders),
    ...spread(refused, EXAMPLES.refused),
    ...along(1, Math.ceil(EXAMPLES.closest / senses.length), isCaptioned),
    ...spread(contrasting, EXAMPLES.any),
  ]);

  const sign = kind === 'lacking' ? 1 : -1;
  const also = [...(search.also ?? [])].filter((item) => isIndexed(item) && eligible(item));
  const shortlist = [...new Set([...along(sign, Math.max(SHORTLIST, top), eligible), ...also])];
  const chances = learnTerm(graph, method, { senses, term, holders, sample, examples: [...examples] })(
    shortlist,
  );
  return shortlist.map((item, i) => ({ file: graph.label(item), confidence: chances[i] }));
}

function addMean(sum: Float32Array, graph: ItemGraph, sense: string, items: Node[], weight: number): void {
  const values = items.flatMap((item) => graph.valuesOf(item, sense));
  for (const value of values) addScaled(sum, graph.vector(value), weight / values.length);
}
