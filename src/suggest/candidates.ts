import type { Node } from '../graph/index';
import { addScaled, dot, spread } from '../math/index';
import { learnTerm } from './candidates-learner';
import { byLabel, type ItemGraph } from './item-graph';
import type { Method } from './ranking/method';
import { bySenses, perceivedBy } from './senses';

interface CandidateQuery {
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
/** Enough of a term's items for their mean vector, and for the keywords that go with it. */
const SAMPLE = 1000;
/** Rocchio's weight of what was refused, against 1 for what has the term. */
const REFUSED_WEIGHT = 0.3;

/** The eligible items that a term suits best, or worst. Each medium is judged by its own senses. */
export function candidatesFor(graph: ItemGraph, method: Method, search: CandidateQuery) {
  const sign = search.kind === 'lacking' ? 1 : -1;
  const media = bySenses(graph, graph.objects());
  return media
    .flatMap(({ senses, items }) => {
      const members = media.length > 1 ? new Set(items) : undefined;
      const eligible = (item: Node) => members?.has(item) !== false && search.eligible(item);
      return judge(graph, method, senses, { ...search, eligible });
    })
    .sort((a, b) => sign * (b.confidence - a.confidence))
    .slice(0, search.top);
}

/** One pass along the direction in which a term's items lie draws up a shortlist, for a learner of that term alone. */
function judge(graph: ItemGraph, method: Method, senses: string[], search: CandidateQuery) {
  const { term, kind, top, eligible } = search;
  const isSeen = perceivedBy(graph, senses);
  const byName = (a: Node, b: Node) => byLabel(graph, a, b);
  const holders = new Set(graph.objectsOf(term));
  const having = spread([...holders].filter(isSeen).sort(byName), SAMPLE);
  if (having.length === 0) return [];
  const refused = search.refused.filter((item) => isSeen(item) && !holders.has(item));

  const directions = senses.map((sense) => {
    const direction = new Float32Array(method.spreads[sense].length);
    addMean(direction, graph, sense, having, 1);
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
  const seen = [...graph.objects()].filter(isSeen);
  const isUnlike = (item: Node) =>
    directions
      .flatMap(({ sense, direction }) =>
        graph.valuesOf(item, sense).map((value) => dot(direction, graph.vector(value))),
      )
      .reduce((sum, product) => sum + product, 0) < 0;
  // Where few captions are without the term, items that look unlike it stand in for them.
  const contrasting =
    graph.holders('terms') - holders.size >= EXAMPLES.any / 2
      ? seen.filter(isCaptioned)
      : spread(seen, SAMPLE).filter(isUnlike);
  const examples = new Set([
    ...spread(having, EXAMPLES.having),
    ...spread(refused, EXAMPLES.refused),
    ...along(1, Math.ceil(EXAMPLES.closest / senses.length), isCaptioned),
    ...spread(contrasting, EXAMPLES.any),
  ]);

  const sign = kind === 'lacking' ? 1 : -1;
  const shortlist = along(sign, Math.max(SHORTLIST, top), eligible);
  const chances = learnTerm(graph, method, { senses, term, holders, having, examples: [...examples] })(
    shortlist,
  );
  return shortlist.map((item, i) => ({ file: graph.label(item), confidence: chances[i] }));
}

function addMean(sum: Float32Array, graph: ItemGraph, sense: string, items: Node[], weight: number): void {
  const values = items.flatMap((item) => graph.valuesOf(item, sense));
  for (const value of values) addScaled(sum, graph.vector(value), weight / values.length);
}
