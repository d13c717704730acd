import type { Engine, TermCount } from '../../protocol/engine';
import { complete } from '../../suggest/completion';
import { examplesOf, similarTerms } from '../../suggest/similar-terms';
import type { Session } from '../session';

export function termQueries({ parts }: Session) {
  return {
    async terms({ query = '', top = Number.POSITIVE_INFINITY, within } = {}) {
      const asked = within === undefined ? parts.all : [parts.at(within)];
      const terms = new Map<string, TermCount>();
      for (const part of asked) {
        for (const { term, count } of complete(part.ranking, { typed: query, top })) {
          terms.set(term, part.spelled({ term, count: count + (terms.get(term)?.count ?? 0) }));
        }
      }
      const found = [...terms.values()];
      return (asked.length > 1 ? found.sort((a, b) => b.count - a.count) : found).slice(0, top);
    },

    async lookUp(spellings, within) {
      return spellings.map((spelling) => {
        const part = parts.knowing(spelling, within);
        const count = part.count(spelling);
        return count > 0 ? part.spelled({ term: part.termOf(spelling), count }) : { term: spelling, count };
      });
    },

    async related(term, top, within) {
      const part = parts.knowing(term, within);
      if (part.count(term) === 0) throw new Error(`No caption has the term "${term}".`);
      return similarTerms(part.ranking, part.termOf(term), top).map((related) => part.spelled(related));
    },

    async examples(term, top, within) {
      const part = parts.knowing(term, within);
      return examplesOf(part.collection.graph, part.termOf(term), top);
    },
  } satisfies Partial<Engine>;
}
