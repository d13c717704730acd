import { captionIn, type Entry } from '../../captions/entry';
import { memoised } from '../../captions/grouping';
import { languageOfTerm, withoutLanguage } from '../../captions/language';
import { quoteForQuery } from '../../editing/query/index';
import { TopK } from '../../math/index';
import type { RelatedTerm, TermCount } from '../../protocol/engine';
import { isWithin } from '../../scan/scope';
import { complete } from '../../suggest/completion';
import { fold, matcherFor } from '../../suggest/matching';
import { examplesOf, similarTerms, similarWords } from '../../suggest/similar-terms';
import type { CollectionIndex } from '../collection-index';
import {
  examplesByMeaning,
  fetchWord,
  nearestWords,
  newTermNamed,
  newTermsAt,
} from '../new-words/by-meaning';
import { makesKeyword } from '../new-words/prose-words';
import { personNamed } from '../people';
import type { Queries, QueryContext } from '../query-context';
import { acrossQueries } from './across-queries';
import { languageAt } from './language';
import { type FoundWord, indexesAt, inLanguage, languageOfPath, shownWord, wordAt } from './term-lookup';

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

interface TermFilter {
  typed: string;
  top: number;
  hidden(key: string): boolean;
}

const ownEntries = ({ collection }: CollectionIndex) =>
  [...collection.entries.values()].filter(({ source }) => !source);

export function termQueries(context: QueryContext) {
  const { collections } = context;
  const entriesIn = (directory: string) =>
    ownEntries(collections.at(directory)).filter(({ file }) => isWithin(file, directory));
  const languageIn = (within?: string) =>
    languageOfPath(context, within) ?? collections.at(within).collection.vocabulary.languages()[0] ?? '';

  function categorised(terms: TermCount[], within?: string): TermCount[] {
    const { rules } = context.wordList;
    if (rules.categories.length === 0) return terms;
    const { vocabulary } = collections.at(within).collection;
    return terms.map((each) => {
      const category = rules.categoryOf(vocabulary.pathOf(vocabulary.termOf(each.term, '')) ?? each.term);
      return category && !each.inText ? { ...each, category } : each;
    });
  }

  function byCaptions({ index, node, attribute, language }: FoundWord, top: number): RelatedTerm[] {
    const accept = inLanguage(index, language);
    const found =
      attribute === 'terms'
        ? similarTerms(index.ranking, node, top, accept)
        : similarWords(index.collection.graph, node, top, accept);
    return found.map(({ node, score }) => ({ ...shownWord(index, node), score }));
  }

  return {
    async terms({
      query = '',
      top = Number.POSITIVE_INFINITY,
      within,
      keywordsOnly,
      newWords,
      offered,
    } = {}) {
      const asked = indexesAt(context, within);
      const language = languageAt(context, within);
      const isProse = (key: string) =>
        asked.every(
          (index) => index.count(key, languageOfTerm(key)) === 0 || !makesKeyword(context, index, key),
        );
      const hidden = (key: string) => language !== undefined && languageOfTerm(key) !== language;
      if (keywordsOnly)
        return categorised(
          listKeywords(context, asked.flatMap(ownEntries), query, language).slice(0, top),
          within,
        );
      const listing = { typed: query, top, hidden };
      const used = asked.some(({ collection }) => collection.graph.holders('terms') > 0)
        ? listTerms(asked, offered ? { ...listing, hidden: (key) => hidden(key) || isProse(key) } : listing)
        : listText(collections.at(within), listing);
      if (!newWords || used.length >= top) return categorised(used, within);
      const added = newTermsAt(context, within ?? '', languageIn(within), query, top - used.length);
      return categorised([...used, ...added], within);
    },

    async lookUp(spellings, within) {
      return spellings.map((spelling) => {
        const word = wordAt(context, spelling, within);
        return word
          ? shownWord(word.index, word.node)
          : newTermNamed(context, within ?? '', languageIn(within), spelling);
      });
    },

    async related(term, top, within) {
      const word = wordAt(context, term, within);
      const found = word ? byCaptions(word, top) : [];
      if (found.length >= top || word?.attribute === 'text') return found;
      // A name's meaning says nothing of the person.
      if (!word && personNamed(collections.at(within), term)) return [];
      const start = await fetchWord(context, term, this.signal);
      if (!start && !word) throw new Error(`No caption has the term "${term}".`);
      if (!start) return found;
      // A few captions relate a term to few others, and words near it in meaning fill the list.
      const place = within ?? word?.index.directory ?? '';
      const nearest = nearestWords(context, start, top, place, word?.language ?? languageIn(within));
      const least = found.at(-1)?.score ?? 1;
      const added = nearest.filter(({ term }) => !found.some((other) => other.term === term));
      return [...found, ...added.map((each) => ({ ...each, score: least * each.score }))].slice(0, top);
    },

    async examples(term, top, within) {
      const word = wordAt(context, term, within);
      return word
        ? examplesOf(word.index.collection.graph, word.node, top)
        : examplesByMeaning(context, term, top, within);
    },

    vocabulary: async (directory) => categorised(countTerms(collections, entriesIn(directory)), directory),

    async holders(terms, directory) {
      const index = collections.at(directory);
      const wanted = new Set(terms.map((term) => index.termOf(term)));
      const isWanted = memoised((spelling: string) => wanted.has(index.termOf(spelling)));
      return entriesIn(directory)
        .filter(({ keywords, paths }) => keywords.some((keyword, at) => isWanted(paths?.[at] ?? keyword)))
        .map(({ file }) => file)
        .sort();
    },

    async tagCategories() {
      const { rules } = context.wordList;
      return rules.isEmpty ? undefined : rules.categories;
    },

    queryFor: async (term) => quoteForQuery(term),

    ...acrossQueries(context),
  } satisfies Queries;
}

function listTerms(indexes: CollectionIndex[], listing: TermFilter): TermCount[] {
  const terms = new Map<string, TermCount>();
  for (const index of indexes) {
    for (const { term, count } of complete(index.ranking, listing)) {
      const node = index.collection.graph.tokenNode('terms', term);
      if (node !== undefined)
        terms.set(term, { ...shownWord(index, node), count: count + (terms.get(term)?.count ?? 0) });
    }
  }
  const found = [...terms.values()];
  return (indexes.length > 1 ? found.sort((a, b) => b.count - a.count) : found).slice(0, listing.top);
}

function listKeywords(
  context: QueryContext,
  entries: Entry[],
  typed: string,
  language?: string,
): TermCount[] {
  const weigh = matcherFor(typed);
  const captions = language ? entries.map((entry) => ({ ...entry, ...captionIn(entry, language) })) : entries;
  return countTerms(context.collections, captions).filter(({ term }) => !typed || weigh(fold(term)) > 0);
}

function listText(index: CollectionIndex, { typed, top, hidden }: TermFilter): TermCount[] {
  const { graph } = index.collection;
  const words = [...graph.tokens('text')].filter((word) => !hidden(graph.label(word)));
  const weigh = matcherFor(typed);
  const best = new TopK(Math.min(top, words.length), (a, b) => graph.label(a) < graph.label(b));
  for (const word of words) {
    const fit = typed ? weigh(fold(withoutLanguage(graph.label(word)))) : 1;
    if (fit > 0) best.offer(word, fit * graph.count(word));
  }
  return Array.from(best.take().ids, (word) => shownWord(index, word));
}
