import { languageNamed } from '../../captions/language';
import { type Entry, mainSidecar } from '../../collection/entry';
import { isMedia, isSidecarFile, languageOfSidecar } from '../../collection/pairing';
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
  if (isSidecarFile(path)) return languageOfSidecar(path, owner?.file ?? '') ?? '';
  return items.tablePaths().includes(path) ? '' : undefined;
}

/** The language wanted, or else that of the item's first caption, or else the one that its collection uses most. */
export function languageFor({ parts }: Pick<Session, 'parts'>, entry: Entry, wanted?: string): string {
  if (wanted !== undefined) return checkLanguage(wanted);
  if (entry.languages) return mainSidecar(entry)?.language ?? '';
  const { vocabulary } = parts.at(entry.file).collection;
  return entry.origins.length > 0 || !vocabulary.hasLanguages ? '' : vocabulary.languages()[0];
}
