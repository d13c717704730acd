import { languageOfTerm } from '../../captions/language';
import { type ItemGraph, termsOf } from '../item-graph';
import { bestFirst, contrast, type RegionMatch } from './matches';

/** How many of the closest matches put their items' terms forward. */
const VOTERS = 20;

/**
 * The terms that go with a region, from its match in each of some items. A term's votes count for as
 * much as the region stands for it, which leaves out what is elsewhere in the same items.
 */
export function likelyTerms(graph: ItemGraph, matchesBySense: RegionMatch[][], language: string): string[] {
  const scores = new Map<string, number>();
  for (const matches of matchesBySense) {
    for (const [term, score] of scoreTerms(graph, matches, language))
      scores.set(term, (scores.get(term) ?? 0) + score);
  }
  return [...scores]
    .filter(([, score]) => score > 0)
    .sort(([a, first], [b, second]) => second - first || (a < b ? -1 : 1))
    .map(([term]) => term);
}

function scoreTerms(graph: ItemGraph, matches: RegionMatch[], language: string): [string, number][] {
  const captioned = [...matches].sort(bestFirst).flatMap((match) => {
    const item = graph.objectNode(match.file);
    const terms = new Set(
      item === undefined ? [] : termsOf(graph, item).filter((term) => languageOfTerm(term) === language),
    );
    return terms.size > 0 ? { ...match, terms } : [];
  });
  const votes = new Map<string, number>();
  for (const [rank, { terms }] of captioned.slice(0, VOTERS).entries()) {
    for (const term of terms) votes.set(term, (votes.get(term) ?? 0) + VOTERS - rank);
  }
  const side = (term: string, has: boolean) => captioned.filter(({ terms }) => terms.has(term) === has);
  return [...votes].map(([term, vote]) => [term, vote * contrast(side(term, true), side(term, false))]);
}
