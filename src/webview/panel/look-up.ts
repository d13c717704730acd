import type { TermCount } from '../../protocol/engine';
import type { Folder } from '../kit/host';
import type { Stop } from './use-trail';

const matchCount = 30;
const relatedCount = 8;
const exampleCount = 12;

export interface Page {
  stop: Stop;
  /** The stop's term, if a caption has it. `terms` are then its related terms, and otherwise matches. */
  found?: TermCount;
  terms: TermCount[];
  examples: string[];
}

/** Without case, underscores, the escapes of `\(` or the weight of `(sky:1.2)`. */
const spelling = (term: string) =>
  term
    .replace(/^\((.+):[ \d.]+\)$/, '$1')
    .replace(/[\s_]+/g, ' ')
    .replaceAll('\\', '')
    .toLowerCase()
    .normalize();
export const sameTerm = (one: string, other: string) => spelling(one) === spelling(other);

/** All matches are fetched, since a rare term may come after many that begin with it. */
export async function lookUp(folder: Folder, query: string) {
  const matches = await folder.terms({ query: spelling(query) });
  return { exact: matches.find(({ term }) => sameTerm(term, query)), matches: matches.slice(0, matchCount) };
}

export async function fetchPage(folder: Folder, stop: Stop): Promise<Page> {
  if (stop.term === undefined) {
    return { stop, terms: await folder.terms({ query: stop.query.trim(), top: matchCount }), examples: [] };
  }
  const { exact, matches } = await lookUp(folder, stop.term);
  if (!exact) return { stop, terms: matches, examples: [] };
  const [terms, examples] = await Promise.all([
    folder.related(exact.term, relatedCount),
    folder.examples(exact.term, exampleCount),
  ]);
  return { stop, found: exact, terms, examples };
}
