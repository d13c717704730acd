import type { MixedMediaGraph, Node } from '../../graph/index';
import { neighboursOf } from '../senses';
import { holdersOf, isToken, rarityOf } from './holders';

/** Two attributes can be four steps apart, twice as far as the paper's regions and terms. */
const WALK = { restart: 0.5, epsilon: 1e-6 };
/** How many objects stand for the tokens asked about, and the fewest for any one of them. */
const OBJECTS = 200;
const FEWEST_OBJECTS = 10;

/** Each wanted value's share of the time that a walk from some values spends on them. Rare tokens count more. */
export function walkAcross(
  graph: MixedMediaGraph,
  from: readonly Node[],
  to: string,
  wanted: (value: Node) => boolean,
  top: number,
): Map<Node, number> {
  const weightOf = (value: Node) => (isToken(graph, value) ? rarityOf(graph, value) : 1);
  const limit = Math.max(FEWEST_OBJECTS, Math.max(OBJECTS, top) / from.length);
  const seeds = from.flatMap((value) => {
    if (!isToken(graph, value)) return byLikeness(graph, value);
    const starts = startsOf(graph, value, to, limit);
    return starts.map((start) => [start, weightOf(value) / starts.length] as const);
  });
  const { nodes, mass } = graph.walk(seeds, WALK);

  const scores = new Map<Node, number>();
  let total = 0;
  nodes.forEach((node, at) => {
    if (graph.attributeOf(node) !== to || !(mass[at] > 0) || !wanted(node)) return;
    const score = mass[at] * weightOf(node);
    scores.set(node, score);
    total += score;
  });
  for (const [node, score] of scores) scores.set(node, score / total);
  return scores;
}

/**
 * A token's first step is taken here, to a sample of its objects, so that a frequent one costs no more than a
 * rare one. Objects that have the other attribute are preferred.
 */
function startsOf(graph: MixedMediaGraph, value: Node, to: string, limit: number): Node[] {
  const direct: Node[] = [];
  const others: Node[] = [];
  for (const object of holdersOf(graph, value)) {
    (graph.has(object, to) ? direct : others).push(object);
    if (direct.length >= limit) break;
  }
  return direct.length > 0 ? direct : others.slice(0, limit);
}

/** Where an attribute's links all weigh the same, the first step goes by rank, so that the nearest counts most. */
function byLikeness(graph: MixedMediaGraph, value: Node): (readonly [Node, number])[] {
  const attribute = graph.attributes[graph.attributeOf(value) ?? ''];
  if ('linkWeight' in attribute) return [[value, 1]];
  const likeness = neighboursOf(graph, value).map(([other]) => [other, graph.similarity(value, other)]);
  const steps = likeness.map(
    ([other, own]) => [other, 1 / (1 + likeness.filter(([, rival]) => rival > own).length)] as const,
  );
  const total = steps.reduce((sum, [, weight]) => sum + weight, 1);
  return [
    [graph.ownerOf(value), 1 / total],
    ...steps.map(([other, weight]) => [other, weight / total] as const),
  ];
}
