import type { TermCount } from '../../protocol/engine';
import type { PageFolder } from '../kit/host';
import type { Stop } from './use-trail';

const matchCount = 30;
const relatedCount = 8;
const exampleCount = 12;

export interface TermPageData {
  stop: Stop;
  /** The picture that says which collection the page is about. */
  within?: string;
  /** The stop's term, if a caption has it. `terms` are then its related terms, and otherwise matches. */
  found?: TermCount;
  terms: TermCount[];
  examples: string[];
}

/** The term that is spelled like `query`, or else its best match. */
export async function bestMatch(folder: PageFolder, query: string, within?: string) {
  const [exact] = await folder.lookUp([query], within);
  return exact.count > 0 ? exact : (await folder.terms({ query, top: 1, within })).at(0);
}

export async function fetchPage(folder: PageFolder, stop: Stop, within?: string): Promise<TermPageData> {
  const [found] = stop.term === undefined ? [] : await folder.lookUp([stop.term], within);
  if (!found?.count) {
    const query = stop.term ?? stop.query.trim();
    return { stop, within, terms: await folder.terms({ query, top: matchCount, within }), examples: [] };
  }
  const [terms, examples] = await Promise.all([
    folder.related(found.term, relatedCount, within),
    folder.examples(found.term, exampleCount, within),
  ]);
  return { stop, within, found, terms, examples };
}
