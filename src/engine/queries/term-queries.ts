import { languageOfTerm, withoutLanguage } from '../../captions/language';
import { TopK } from '../../graph/index';
import type { Engine, TermCount } from '../../protocol/engine';
import { captionIn } from '../../scan/entry';
import { complete } from '../../suggest/completion';
import { fold, matcherFor } from '../../suggest/matching';
import { examplesOf, similarTerms, similarWords } from '../../suggest/similar-terms';
import type { CollectionIndex } from '../collection-index';
import type { Session } from '../session';
import { acrossQueries } from './across-queries';
import { languageAt } from './language';
import { countTerms } from './term-counts';
import { inLanguage, partsAt, shownWord, wordAt } from './words';

interface TermFilter {
  typed: string;
  top: number;
  hidden(key: string): boolean;
}

export function termQueries(session: Session) {
  return {
    async terms({ query = '', top = Number.POSITIVE_INFINITY, within, keywordsOnly } = {}) {
      const asked = partsAt(session, within);
      const language = languageAt(session, within);
      const hidden = (key: string) => language !== undefined && languageOfTerm(key) !== language;
      if (keywordsOnly) return listKeywords(session, asked, { typed: query, top, language });
      const listing = { typed: query, top, hidden };
      return asked.some(({ collection }) => collection.graph.holders('terms') > 0)
        ? listTerms(asked, listing)
        : listText(session.parts.at(within), listing);
    },

    async lookUp(spellings, within) {
      return spellings.map((spelling) => {
        const word = wordAt(session, spelling, within);
        return word ? shownWord(word.part, word.node) : { term: spelling, count: 0 };
      });
    },

    async related(term, top, within) {
      const word = wordAt(session, term, within);
      if (!word) throw new Error(`No caption has the term "${term}".`);
      const { part, node, attribute, language } = word;
      const accept = inLanguage(part, language);
      const found =
        attribute === 'terms'
          ? similarTerms(part.ranking, node, top, accept)
          : similarWords(part.collection.graph, node, top, accept);
      return found.map(({ node, score }) => ({ ...shownWord(part, node), score }));
    },

    async examples(term, top, within) {
      const word = wordAt(session, term, within);
      return word ? examplesOf(word.part.collection.graph, word.node, top) : [];
    },

    ...acrossQueries(session),
  } satisfies Partial<Engine>;
}

function listTerms(parts: CollectionIndex[], listing: TermFilter): TermCount[] {
  const terms = new Map<string, TermCount>();
  for (const part of parts) {
    for (const { term, count } of complete(part.ranking, listing)) {
      const node = part.collection.graph.tokenNode('terms', term);
      if (node !== undefined)
        terms.set(term, { ...shownWord(part, node), count: count + (terms.get(term)?.count ?? 0) });
    }
  }
  const found = [...terms.values()];
  return (parts.length > 1 ? found.sort((a, b) => b.count - a.count) : found).slice(0, listing.top);
}

function listKeywords(
  { parts }: Session,
  asked: CollectionIndex[],
  { typed, top, language }: Omit<TermFilter, 'hidden'> & { language?: string },
): TermCount[] {
  const entries = asked.flatMap(({ collection }) =>
    [...collection.entries.values()].filter(({ source }) => !source),
  );
  const weigh = matcherFor(typed);
  return countTerms(
    parts,
    language ? entries.map((entry) => ({ ...entry, ...captionIn(entry, language) })) : entries,
  )
    .filter(({ term }) => !typed || weigh(fold(term)) > 0)
    .slice(0, top);
}

function listText(part: CollectionIndex, { typed, top, hidden }: TermFilter): TermCount[] {
  const { graph } = part.collection;
  const words = [...graph.tokens('text')].filter((word) => !hidden(graph.label(word)));
  const weigh = matcherFor(typed);
  const best = new TopK(Math.min(top, words.length), (a, b) => graph.label(a) < graph.label(b));
  for (const word of words) {
    const fit = typed ? weigh(fold(withoutLanguage(graph.label(word)))) : 1;
    if (fit > 0) best.offer(word, fit * graph.count(word));
  }
  return Array.from(best.take().ids, (word) => shownWord(part, word));
}
