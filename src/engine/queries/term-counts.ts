import { withoutLanguage } from '../../captions/language';
import type { GroupKeywords } from '../../protocol/workbench';
import type { Entry } from '../../scan/entry';
import type { CollectionIndex } from '../collection-index';
import type { Session } from '../session';

interface KeywordCount {
  term: string;
  count: number;
  /** The entry that counted last. */
  last: number;
}

/** How many of the entries have each term, the commonest first. Languages that share a word count as one. */
export function countTerms(parts: Session['parts'], entries: Entry[]): GroupKeywords['keywords'] {
  const had = new Map<string, KeywordCount>();
  /** Finds the tally of a keyword in one collection, which has far fewer spellings than keywords. */
  function finderFor(part: CollectionIndex) {
    const known = new Map<string, KeywordCount>();
    return (spelling: string, keyword: string): KeywordCount => {
      let tally = known.get(spelling);
      if (tally) return tally;
      const term = part.termOf(spelling);
      const shown = part.count(term) > 0 ? part.collection.vocabulary.spelling(term) : keyword;
      tally = had.get(withoutLanguage(term)) ?? { term: shown, count: 0, last: -1 };
      had.set(withoutLanguage(term), tally);
      known.set(spelling, tally);
      return tally;
    };
  }
  const { all } = parts;
  const finders = all.map(finderFor);
  entries.forEach(({ file, keywords, paths }, index) => {
    const tallyOf = finders[all.length > 1 ? all.indexOf(parts.at(file)) : 0];
    for (let at = 0; at < keywords.length; at++) {
      const tally = tallyOf(paths?.[at] ?? keywords[at], keywords[at]);
      if (tally.last !== index) tally.count++;
      tally.last = index;
    }
  });
  return [...had.values()].map(({ term, count }) => ({ term, count })).sort((a, b) => b.count - a.count);
}
