/** The ranker of the `paper` preset: the random walk with restart of Pan et al., with nothing learned. */

import type { Node } from '../../graph/index';
import { sum } from '../../math/index';
import type { Ranker } from './method';
import { type Neighbourhood, proportions } from './neighbours';
import type { Ranking } from './ranking';

/** Frequency only orders the terms that the walk did not reach. */
const FREQUENCY_WEIGHT = 1e-9;

export const paperRanker: Ranker = {
  calibrated: false,
  termWeight: () => 1,
  scorerFor: (ranking) => ({
    score: (frequencies, item, given) => score(ranking, frequencies, item, given),
    neighbourhood: (item) => reachedFrom(ranking, item),
    evidence: () => [],
  }),
};

/** Walks from the item and the keywords given. The scores add up to about the length of an average caption. */
function score({ graph, method, list }: Ranking, frequencies: Float64Array, item: Node, given: string[]) {
  graph.linkObject(item);
  const { ids, values } = graph.without(item, 'terms', () => {
    const keywords = given
      .flatMap((term) => graph.tokenNode('terms', term) ?? [])
      .filter((node) => graph.degree(node) > 0);
    const seeds = keywords.map((node): [Node, number] => [node, 1 / (graph.degree(item) + keywords.length)]);
    return list.scoresIn(graph.walk([[item, 1], ...seeds], { restart: method.restart }));
  });
  const taken = new Set(given.map((term) => list.idOf(term)));
  const masses = values.map((mass, i) => (taken.has(ids[i]) ? 0 : mass));
  const total = sum(masses);
  const length = sum(frequencies);
  for (let id = 0; id < frequencies.length; id++) frequencies[id] *= FREQUENCY_WEIGHT;
  for (const [i, id] of ids.entries())
    if (frequencies[id] > 0 && masses[i]) frequencies[id] += 1 - Math.exp((-length * masses[i]) / total);
}

/** The captioned items that the walk from an item reaches. */
function reachedFrom({ graph, method }: Ranking, item: Node): Neighbourhood {
  graph.linkObject(item);
  const { nodes, mass } = graph.without(item, 'terms', () =>
    graph.walk([[item, 1]], { restart: method.restart }),
  );
  const reached = [...nodes.entries()].filter(
    ([, node]) => node !== item && graph.attributeOf(node) === undefined && graph.has(node, 'terms'),
  );
  const weights = proportions(reached.map(([at]) => mass[at]));
  return { cosines: new Map(), links: reached.map(([, node], at) => [node, weights[at]]) };
}
