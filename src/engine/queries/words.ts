/** The words that can be asked about: terms, and else the words of documents and subtitles. */
import { termOf } from '../../captions/index';
import { languageOfTerm, qualified, withoutLanguage } from '../../captions/language';
import type { Node } from '../../graph/index';
import type { TermCount } from '../../protocol/engine';
import type { CollectionIndex } from '../collection-index';
import type { Session } from '../session';
import { following } from './following';
import { languageAt, languageFor } from './language';

type WordAttribute = 'terms' | 'text';

interface FoundWord {
  part: CollectionIndex;
  node: Node;
  attribute: WordAttribute;
  language: string;
}

/** The language in which to answer about a caption file or an item. Undefined for a directory. */
export function languageOfPath(session: Session, path?: string): string | undefined {
  const entry = path === undefined ? undefined : session.parts.items.entries.get(path);
  return languageAt(session, path) ?? (entry && languageFor(session, entry));
}

export const partsAt = ({ parts }: Session, within?: string) =>
  within === undefined ? parts.all : [parts.at(within)];

const languageCounts = following(
  () => new Map<string, number>(),
  (counts, { languages }, change) => {
    for (const language in languages)
      if (language) counts.set(language, (counts.get(language) ?? 0) + change);
  },
);

/** How many items have a caption or a text in each language that a file names. */
export const itemsByLanguage = ({ collection }: CollectionIndex) =>
  new Map([...languageCounts(collection)].filter(([, items]) => items > 0));

/** The word with a spelling that most items have. In a tie the last part wins, which is the folder itself. */
export function findWord(
  parts: CollectionIndex[],
  spelling: string,
  attribute: WordAttribute,
  language?: string,
): FoundWord | undefined {
  const words = parts.flatMap((part) =>
    keysOf(part, spelling, attribute, language).flatMap((key) => {
      const node = part.collection.graph.tokenNode(attribute, key);
      return node === undefined ? [] : { part, node, attribute, language: languageOfTerm(key) };
    }),
  );
  const count = ({ part, node }: FoundWord) => part.collection.graph.count(node);
  return words.sort((a, b) => count(a) - count(b)).at(-1);
}

function keysOf(
  part: CollectionIndex,
  spelling: string,
  attribute: WordAttribute,
  language?: string,
): string[] {
  if (attribute === 'terms') return [part.termOf(spelling, language)];
  const languages = language === undefined ? ['', ...itemsByLanguage(part).keys()] : [language];
  return languages.map((each) => qualified(termOf(spelling), each));
}

/** A token of `terms` or `text`, as users see it. */
export function shownWord(part: CollectionIndex, node: Node): TermCount {
  const { graph, vocabulary } = part.collection;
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
  session: Session,
  spelling: string,
  within?: string,
  attributes: WordAttribute[] = ['terms', 'text'],
): FoundWord | undefined {
  const parts = partsAt(session, within);
  const language = languageOfPath(session, within);
  for (const attribute of attributes) {
    const word = findWord(parts, spelling, attribute, language) ?? findWord(parts, spelling, attribute);
    if (word) return word;
  }
  return undefined;
}
