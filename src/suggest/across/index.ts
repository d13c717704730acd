import type { MixedMediaGraph, Node } from '../../graph/index';
import { TopK } from '../../math/index';
import { isToken } from './holders';
import { alignTokens } from './tokens';
import { walkAcross } from './walk';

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
