/** Tells the terms that are only words of sentences, such as "reads" and "side", and so make no keywords. */
import { captionsByLanguage, type Entry, spellingsOf } from '../../captions/entry';
import { languageOfTerm, withoutLanguage } from '../../captions/language';
import type { CollectionIndex } from '../collection-index';
import { tallied } from '../derived';
import type { QueryContext } from '../query-context';
import { isEnglishIn, starterWordOf, wordOf } from './word-supply';

/** The terms of a caption that are none of its keywords. A keyword that awaits review does not count as one. */
function proseTermsOf(entry: Entry): string[] {
  if (entry.sentences.length === 0) return [];
  const only = (part: 'keywords' | 'sentences') => {
    const captions = captionsByLanguage(entry).map(([code, caption]) => [code, { ...caption, [part]: [] }]);
    return spellingsOf({ keywords: [], sentences: [], languages: Object.fromEntries(captions) });
  };
  const keywords = only('sentences');
  return [...only('keywords').keys()].filter(
    (term) => !keywords.has(term) && !entry.unreviewed?.includes(withoutLanguage(term)),
  );
}

/** How many items have each term in a sentence alone. */
const usesInProse = tallied(
  () => new Map<string, number>(),
  (uses, entry, change) => {
    for (const term of proseTermsOf(entry)) uses.set(term, (uses.get(term) ?? 0) + change);
  },
);

/** Whether sentences have a term, and no caption has it as a keyword. */
export function isOnlyInProse({ collection }: CollectionIndex, term: string): boolean {
  const uses = usesInProse(collection).get(term) ?? 0;
  const node = uses > 0 ? collection.graph.tokenNode('terms', term) : undefined;
  return node !== undefined && uses >= collection.graph.count(node);
}

/**
 * Whether a term may be offered as a keyword: some caption has it as one, or it is a starter word or in the user's list.
 * In other languages than English, a word that means nearly the same as a starter word counts too.
 */
export function makesKeyword(context: QueryContext, index: CollectionIndex, term: string): boolean {
  if (!isOnlyInProse(index, term) || context.wordList.has(withoutLanguage(term))) return true;
  if (starterWordOf(index, term)) return true;
  return !isEnglishIn(context, index, languageOfTerm(term)) && wordOf(context, term)?.nearest !== undefined;
}
