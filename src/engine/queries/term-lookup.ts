/** The words that can be asked about: terms, and else the words of documents and subtitles. */
import { termOf } from '../../captions/index';
import { languageOfTerm, qualified, withoutLanguage } from '../../captions/language';
import type { Node } from '../../graph/index';
import type { TermCount } from '../../protocol/engine';
import type { CollectionIndex } from '../collection-index';
import { tallied } from '../derived';
import type { QueryContext } from '../query-context';
import { languageAt, languageFor } from './language';

type WordAttribute = 'terms' | 'text';

export interface FoundWord {
  index: CollectionIndex;
  node: Node;
  attribute: WordAttribute;
  language: string;
}

/** The language in which to answer about a caption file or an item. Undefined for a directory. */
export function languageOfPath(context: QueryContext, path?: string): string | undefined {
  const entry = path === undefined ? undefined : context.collections.items.entries.get(path);
  return languageAt(context, path) ?? (entry && languageFor(context, entry));
}

export const indexesAt = ({ collections }: QueryContext, within?: string) =>
  within === undefined ? collections.all : [collections.at(within)];

const languageCounts = tallied(
  () => new Map<string, number>(),
  (counts, { languages }, change) => {
    for (const language in languages)
      if (language) counts.set(language, (counts.get(language) ?? 0) + change);
  },
);

/** How many items have a caption or a text in each language that a file names. */
export const itemsByLanguage = ({ collection }: CollectionIndex) =>
  new Map([...languageCounts(collection)].filter(([, items]) => items > 0));

/** The word with a spelling that most items have. In a tie the last collection wins, which is the folder itself. */
export function findWord(
  indexes: CollectionIndex[],
  spelling: string,
  attribute: WordAttribute,
  language?: string,
): FoundWord | undefined {
  function keysIn(index: CollectionIndex): string[] {
    if (attribute === 'terms') return [index.termOf(spelling, language)];
    const languages = language === undefined ? ['', ...itemsByLanguage(index).keys()] : [language];
    return languages.map((each) => qualified(termOf(spelling), each));
  }
  const words = indexes.flatMap((index) =>
    keysIn(index).flatMap((key) => {
      const node = index.collection.graph.tokenNode(attribute, key);
      return node === undefined ? [] : { index, node, attribute, language: languageOfTerm(key) };
    }),
  );
  const count = ({ index, node }: FoundWord) => index.collection.graph.count(node);
  return words.sort((a, b) => count(a) - count(b)).at(-1);
}

/** A token of `terms` or `text`, as users see it. */
export function shownWord(index: CollectionIndex, node: Node): TermCount {
  const { graph, vocabulary } = index.collection;
  const key = graph.label(node);
  const language = languageOfTerm(key);
  const inText = graph.attributeOf(node) === 'text';
  return {
    term: inText ? withoutLanguage(key) : vocabulary.spelling(key),
    count: graph.count(node),
    ...(language && { language }),
    ...(inText && { inText }),
  };
}

/** Tells the tokens of one language. */
export const inLanguage =
  ({ collection: { graph } }: CollectionIndex, language: string) =>
  (token: Node) =>
    languageOfTerm(graph.label(token)) === language;

/** A word as someone means it at a path: in the language of that path, if it is in use there. */
export function wordAt(
  context: QueryContext,
  spelling: string,
  within?: string,
  attributes: WordAttribute[] = ['terms', 'text'],
): FoundWord | undefined {
  const indexes = indexesAt(context, within);
  const language = languageOfPath(context, within);
  for (const attribute of attributes) {
    const word = findWord(indexes, spelling, attribute, language) ?? findWord(indexes, spelling, attribute);
    if (word) return word;
  }
  return undefined;
}
