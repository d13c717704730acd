/** Tells the terms that are only words of sentences, such as "reads" and "side", and so make no keywords. */
import { languageOfTerm, withoutLanguage } from '../../captions/language';
import type { CollectionIndex } from '../collection-index';
import type { QueryContext } from '../query-context';
import { isEnglishIn, starterWordOf, wordOf } from './word-supply';

export const isOnlyInProse = ({ collection }: CollectionIndex, term: string) =>
  collection.vocabulary.isOnlyInProse(term);

/**
 * Whether a term may be offered as a keyword: some caption has it as one, or it is a starter word or in the user's list.
 * In other languages than English, a word that means nearly the same as a starter word counts too.
 */
export function makesKeyword(context: QueryContext, index: CollectionIndex, term: string): boolean {
  if (!isOnlyInProse(index, term) || context.wordList.has(withoutLanguage(term))) return true;
  if (starterWordOf(index, term)) return true;
  return !isEnglishIn(context, index, languageOfTerm(term)) && wordOf(context, term)?.nearest !== undefined;
}
