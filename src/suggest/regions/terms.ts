import { type ItemGraph, termsOf } from '../item-graph';
import { bestFirst, contrast, type Match } from './matches';

/** How many of the closest matches put their pictures' terms forward. */
const VOTERS = 20;

/**
 * The terms that go with a region, from its match in each of some pictures. A term's votes count for as
 * much as the region stands for it, which leaves out what is elsewhere in the same pictures.
 */
export function likelyTerms(graph: ItemGraph, matches: Match[]): string[] {
  const captioned = [...matches].sort(bestFirst).flatMap((match) => {
    const item = graph.objectNode(match.file);
    const terms = new Set(item === undefined ? [] : termsOf(graph, item));
    return terms.size > 0 ? { ...match, terms } : [];
  });
  const votes = new Map<string, number>();
  for (const [rank, { terms }] of captioned.slice(0, VOTERS).entries()) {
    for (const term of terms) votes.set(term, (votes.get(term) ?? 0) + VOTERS - rank);
  }
  const side = (term: string, has: boolean) => captioned.filter(({ terms }) => terms.has(term) === has);
  return [...votes]
    .map(([term, vote]) => ({ term, score: vote * contrast(side(term, true), side(term, false)) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || (a.term < b.term ? -1 : 1))
    .map(({ term }) => term);
}
