import type { Caption } from '../../captions/index';
import { languageNamed } from '../../captions/language';
import { type Entry, mainSidecar } from '../../collection/entry';
import { isMedia, isSidecarFile, languageOfSidecar } from '../../collection/pairing';
import { spellingsOf } from '../../collection/vocabulary';
import type { Session } from '../session';

/** A language as someone typed it, in its usual spelling. '' stays that of the files which name none. */
export function checkLanguage(typed: string): string {
  const language = typed && languageNamed(typed);
  if (language === undefined) throw new Error(`"${typed}" is not a language code such as en, de or pt-BR.`);
  return language;
}

/** The language of a caption file, saved or not: '' if it names none. Undefined for media and directories. */
export function languageAt({ parts: { items } }: Pick<Session, 'parts'>, path = ''): string | undefined {
  if (isMedia(path)) return undefined;
  const [owner] = items.ownersOf(path);
  const origin = owner?.origins.find((each) => each.path === path);
  if (origin) return origin.language ?? '';
  if (isSidecarFile(path)) return languageOfSidecar(path, owner?.file) ?? '';
  return items.tablePaths().includes(path) ? '' : undefined;
}

/** The language wanted, or else that of the item's first caption, or else the one that its collection uses most. */
export function languageFor({ parts }: Pick<Session, 'parts'>, entry: Entry, wanted?: string): string {
  if (wanted !== undefined) return checkLanguage(wanted);
  if (entry.languages) return mainSidecar(entry)?.language ?? '';
  const { vocabulary } = parts.at(entry.file).collection;
  return entry.origins.length > 0 || !vocabulary.hasLanguages ? '' : vocabulary.languages()[0];
}

/** The language that has most of a caption's terms. In a tie, the item's own. */
export function languageOfWords(session: Pick<Session, 'parts'>, entry: Entry, caption: Caption): string {
  const part = session.parts.at(entry.file);
  const { vocabulary } = part.collection;
  const usual = languageFor(session, entry);
  if (!vocabulary.hasLanguages) return usual;
  const spellings = [...spellingsOf(caption).values()];
  const known = (language: string) =>
    spellings.filter((spelling) => part.count(spelling, language) > 0).length;
  return vocabulary.languages().reduce((best, each) => (known(each) > known(best) ? each : best), usual);
}
