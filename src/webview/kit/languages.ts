import type { Item } from '../../protocol/engine';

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
