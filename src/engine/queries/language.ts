import { isCaptioned } from '../../captions/caption';
import { captionIn, type Entry, mainSidecar, spellingsOf } from '../../captions/entry';
import type { Caption } from '../../captions/index';
import { languageNamed } from '../../captions/language';
import type { Collection } from '../../collection/collection';
import { parentOf } from '../../scan/folder-tree';
import { isMedia, isSidecarFile, languageOfSidecar } from '../../scan/pairing/file-names';
import { tallied } from '../derived';
import type { QueryContext } from '../query-context';

/** A language as someone typed it, in its usual spelling. '' stays that of the files which name none. */
export function checkLanguage(typed: string): string {
  const language = typed && languageNamed(typed);
  if (language === undefined) throw new Error(`"${typed}" is not a language code such as en, de or pt-BR.`);
  return language;
}

/** The language of a caption file, saved or not: '' if it names none. Undefined for media and directories. */
export function languageAt({ collections: { items } }: QueryContext, path = ''): string | undefined {
  if (isMedia(path)) return undefined;
  const [owner] = items.ownersOf(path);
  const origin = owner?.origins.find((each) => each.path === path);
  if (origin) return origin.language ?? '';
  if (isSidecarFile(path)) return languageOfSidecar(path, owner?.file) ?? '';
  return items.tablePaths().includes(path) ? '' : undefined;
}

const firstLanguageOf = (entry: Entry) => (entry.languages && mainSidecar(entry)?.language) ?? '';

/** By directory, how many captions are first in each language. */
const habitsOf = tallied(
  () => new Map<string, Map<string, number>>(),
  (habits, entry, change) => {
    if (!isCaptioned(entry)) return;
    const counts = habits.get(parentOf(entry.file)) ?? new Map<string, number>();
    habits.set(parentOf(entry.file), counts);
    const language = firstLanguageOf(entry);
    counts.set(language, (counts.get(language) ?? 0) + change);
  },
);

/** The language that most captions of a directory are first in, or else that of the collection. */
function usualLanguage(collection: Collection, directory: string): string {
  const [usual] = [...(habitsOf(collection).get(directory) ?? [])]
    .filter(([, captions]) => captions > 0)
    .sort(([a, m], [b, n]) => n - m || (a < b ? 1 : -1));
  return usual?.[0] ?? collection.vocabulary.languages()[0];
}

/** The language wanted, or else that of the item's first caption, or else that of the captions around it. */
export function languageFor({ collections }: QueryContext, entry: Entry, wanted?: string): string {
  if (wanted !== undefined) return checkLanguage(wanted);
  const { collection } = collections.at(entry.file);
  const hasOwn =
    isCaptioned(entry) || entry.origins.some(({ kind }) => kind === 'text' || kind === 'document');
  return hasOwn || !collection.vocabulary.hasLanguages
    ? firstLanguageOf(entry)
    : usualLanguage(collection, parentOf(entry.file));
}

/** The language whose terms a caption is offered. The only one to name no language is taken to be in the usual one. */
export function languageOffered({ collections }: QueryContext, entry: Entry, language: string): string {
  const { vocabulary } = collections.at(entry.file).collection;
  if (language || !vocabulary.hasLanguages) return language;
  const isAlone = vocabulary.captionsIn('') <= Number(isCaptioned(captionIn(entry, '')));
  return isAlone ? (vocabulary.languages().find(Boolean) ?? '') : '';
}

/** The language that has most of a caption's terms. In a tie, the item's own. */
export function languageOfWords(context: QueryContext, entry: Entry, caption: Caption): string {
  const index = context.collections.at(entry.file);
  const { vocabulary } = index.collection;
  const usual = languageFor(context, entry);
  if (!vocabulary.hasLanguages) return usual;
  const spellings = [...spellingsOf(caption).values()];
  const known = (language: string) =>
    spellings.filter((spelling) => index.count(spelling, language) > 0).length;
  return vocabulary.languages().reduce((best, each) => (known(each) > known(best) ? each : best), usual);
}
