/** A collection's attributes, and the languages among them. */

import type { AttributeSummary } from '../../protocol/across';
import type { Item } from '../../protocol/engine';
import { usePacedAnswer } from './hooks';
import type { PageFolder } from './host';

const languageNames = new Intl.DisplayNames('en', { type: 'language' });

/** "German" for `de`. */
export const languageName = (code: string) => (code ? (languageNames.of(code) ?? code) : 'No language');

/** An item with the words of one language alone. */
export function inLanguage(item: Item, language: string | undefined): Item {
  if (language === undefined) return item;
  const { keywords, sentences, text } = item;
  const byLanguage = item.languages ?? { '': { keywords, sentences, text } };
  return { ...item, language, ...(byLanguage[language] ?? { keywords: [], sentences: [], text: '' }) };
}

export const ofKind = (attributes: AttributeSummary[], wanted: AttributeSummary['kind']) =>
  attributes.filter(({ kind }) => kind === wanted);

/** A collection's attributes. None for pictures in one language, where there is nothing to go across to. */
export function useAttributes(folder: PageFolder, revision: number, within?: string): AttributeSummary[] {
  const { value = [] } = usePacedAnswer(() => folder.attributes(within), [folder, within], revision);
  const hasOtherSense = ofKind(value, 'sense').some(({ name }) => name !== 'looks');
  return hasOtherSense || ofKind(value, 'language').length > 1 ? value : [];
}
