import type { MixedMediaGraph, Node } from '../../graph/index';
import { TopK } from '../../math/index';
import { isToken, neighboursOf, rarityOf, shuffledObjectsOf } from '../item-graph';
import { alignTokens } from './tokens';

/** Two attributes can be four steps apart, twice as far as the paper's regions and terms. */
const WALK = { restart: 0.5, epsilon: 1e-6 };
/** How many objects stand for the tokens asked about, and the fewest for any one of them. */
const OBJECTS = 200;
const FEWEST_OBJECTS = 10;

/** Each wanted value's share of the time that a walk from some values spends on them. Rare tokens count more. */
function walkAcross(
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
  for (const object of shuffledObjectsOf(graph, value)) {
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

export interface ScoredValue {
  /** A value: `graph.label` names a token, and `graph.ownerOf` finds the object of any other. */
  node: Node;
  /** From 0 to 1. */
  score: number;
}

interface GoesWithOptions {
  /** 10 by default. */
  top?: number;
  /** Narrows the answers. */
  accept?: (value: Node) => boolean;
  /**
   * Spells the tokens, where both sides are words of two languages: words that are spelled alike then count
   * for more. Not for categories, since "female" is no form of "male".
   */
  spelling?: (token: Node) => string;
}

/**
 * The values of the attribute `to` that go with some values of one attribute, best first. Those asked about
 * are never answers. Links that are still pending are not followed.
 */
export function goesWith(
  graph: MixedMediaGraph,
  from: readonly Node[],
  to: string,
  { top = 10, accept = () => true, spelling }: GoesWithOptions = {},
): ScoredValue[] {
  if (graph.holders(to) === 0) return [];
  const asked = new Set(from);
  const wanted = (value: Node) => !asked.has(value) && accept(value);
  const toTokens = graph.attributes[to].kind === 'tokens';
  const aligned =
    from.length === 1 && isToken(graph, from[0]) && toTokens
      ? alignTokens(graph, from[0], to, wanted, spelling)
      : undefined;
  // Tokens that share no object may still be joined through other attributes.
  const scores = aligned?.size ? aligned : walkAcross(graph, from, to, wanted, top);

  const nameOf = (value: Node) => graph.label(toTokens ? value : graph.ownerOf(value));
  const best = new TopK(Math.min(Math.floor(top), scores.size), (a, b) => nameOf(a) < nameOf(b));
  for (const [value, score] of scores) if (score > 0) best.offer(value, score);
  const ranked = best.take();
  const scale = Math.max(1, ranked.scores[0]);
  return Array.from(ranked.ids, (node, rank) => ({ node, score: ranked.scores[rank] / scale }));
}

/** An answer by name: a token with the number of objects that have it, or the object of any other value. */
export function named(graph: MixedMediaGraph, { node, score }: ScoredValue) {
  return isToken(graph, node)
    ? { term: graph.label(node), count: graph.count(node), score }
    : { file: graph.label(graph.ownerOf(node)), score };
}
