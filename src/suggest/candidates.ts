import { addScaled, dot, type Node } from '../graph/index';
import { learnTerm } from './candidates-learner';
import { type ItemGraph, spread } from './item-graph';
import type { Method } from './method';

export interface Search {
  term: Node;
  kind: 'lacking' | 'doubtful';
  top: number;
  /** The items of which a person has said that the term does not suit them, by name. */
  refused: Node[];
  eligible(item: Node): boolean;
}

/** How many items of each kind a term is learned from. The cost is cubic in their sum. */
const EXAMPLES = { having: 50, refused: 50, closest: 110, any: 70 };
const SHORTLIST = 250;
/** Enough of a term's items for their mean picture, and for the keywords that go with it. */
const SAMPLE = 1000;
/** Rocchio's weight of what was refused, against 1 for what has the term. */
const REFUSED_WEIGHT = 0.3;

/**
 * The eligible items that a term suits best, or worst. One pass along the direction in which its pictures lie
 * draws up a shortlist, which a learner for this term alone then ranks.
 */
export function candidatesFor(graph: ItemGraph, method: Method, search: Search) {
  const { term, kind, top, eligible } = search;
  const isSeen = (item: Node) => graph.has(item, 'looks');
  const byName = (a: Node, b: Node) => (graph.label(a) < graph.label(b) ? -1 : 1);
  const holders = new Set(graph.objectsOf(term));
  const having = spread([...holders].filter(isSeen).sort(byName), SAMPLE);
  if (having.length === 0) return [];
  const refused = search.refused.filter((item) => isSeen(item) && !holders.has(item));

  const direction = new Float32Array(method.spreads.length);
  addMean(direction, graph, having, 1);
  addMean(direction, graph, spread(refused, SAMPLE), -REFUSED_WEIGHT);
  const along = (sign: number, count: number, accept: (item: Node) => boolean) => {
    const query = direction.map((value) => sign * value);
    const { nodes } = graph.nearest('looks', query, Math.min(count, graph.size), accept);
    return [...new Set(Array.from(nodes, (look) => graph.ownerOf(look)))];
  };

  const isCaptioned = (item: Node) => graph.has(item, 'terms');
  const seen = [...graph.objects()].filter(isSeen);
  const isUnlike = (item: Node) =>
    graph.valuesOf(item, 'looks').reduce((sum, look) => sum + dot(direction, graph.vector(look)), 0) < 0;
  // Where few captions are without the term, pictures that look unlike it stand in for them.
  const contrasting =
    graph.holders('terms') - holders.size >= EXAMPLES.any / 2
      ? seen.filter(isCaptioned)
      : spread(seen, SAMPLE).filter(isUnlike);
  const examples = new Set([
    ...spread(having, EXAMPLES.having),
    ...spread(refused, EXAMPLES.refused),
    ...along(1, EXAMPLES.closest, isCaptioned),
    ...spread(contrasting, EXAMPLES.any),
  ]);

  const sign = kind === 'lacking' ? 1 : -1;
  const shortlist = along(sign, Math.max(SHORTLIST, top), eligible);
  const chances = learnTerm(graph, method, { term, holders, having, examples: [...examples] })(shortlist);
  return shortlist
    .map((item, i) => ({ file: graph.label(item), confidence: chances[i] }))
    .sort((a, b) => sign * (b.confidence - a.confidence))
    .slice(0, top);
}

function addMean(sum: Float32Array, graph: ItemGraph, items: Node[], weight: number): void {
  const looks = items.flatMap((item) => graph.valuesOf(item, 'looks'));
  for (const look of looks) addScaled(sum, graph.vector(look), weight / looks.length);
}
