import type { Entry } from '../../captions/entry';
import { memoised } from '../../captions/grouping';
import { withoutLanguage } from '../../captions/language';
import { quoteForQuery } from '../../editing/query/index';
import type { Vocabulary } from '../../protocol/vocabulary';
import { isWithin } from '../../scan/scope';
import type { CollectionIndex } from '../collection-index';
import type { QueryContext } from '../query-context';

interface KeywordCount {
  term: string;
  count: number;
  /** The entry that counted last. */
  last: number;
}

/** How many of the entries have each term, the commonest first. Languages that share a word count as one. */
export function countTerms(collections: QueryContext['collections'], entries: Entry[]) {
  const had = new Map<string, KeywordCount>();
  /** Finds the tally of a keyword in one collection, which has far fewer spellings than keywords. */
  function finderFor(index: CollectionIndex) {
    const known = new Map<string, KeywordCount>();
    return (spelling: string, keyword: string): KeywordCount => {
      let tally = known.get(spelling);
      if (tally) return tally;
      const term = index.termOf(spelling);
      const shown = index.count(term) > 0 ? index.collection.vocabulary.spelling(term) : keyword;
      tally = had.get(withoutLanguage(term)) ?? { term: shown, count: 0, last: -1 };
      had.set(withoutLanguage(term), tally);
      known.set(spelling, tally);
      return tally;
    };
  }
  const { all } = collections;
  const finders = all.map(finderFor);
  entries.forEach(({ file, keywords, paths }, position) => {
    const tallyOf = finders[all.length > 1 ? all.indexOf(collections.at(file)) : 0];
    for (let at = 0; at < keywords.length; at++) {
      const tally = tallyOf(paths?.[at] ?? keywords[at], keywords[at]);
      if (tally.last !== position) tally.count++;
      tally.last = position;
    }
  });
  return [...had.values()].map(({ term, count }) => ({ term, count })).sort((a, b) => b.count - a.count);
}

export function vocabularyQueries({ collections }: QueryContext): Vocabulary {
  const entriesIn = (directory: string) =>
    [...collections.at(directory).collection.entries.values()].filter(
      ({ file, source }) => !source && isWithin(file, directory),
    );

  return {
    vocabulary: async (directory) => countTerms(collections, entriesIn(directory)),

    async holders(terms, directory) {
      const index = collections.at(directory);
      const wanted = new Set(terms.map((term) => index.termOf(term)));
      const isWanted = memoised((spelling: string) => wanted.has(index.termOf(spelling)));
      return entriesIn(directory)
        .filter(({ keywords, paths }) => keywords.some((keyword, at) => isWanted(paths?.[at] ?? keyword)))
        .map(({ file }) => file)
        .sort();
    },

    queryFor: async (term) => quoteForQuery(term),
  };
}
