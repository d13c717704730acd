import type { EditRequest } from '../../protocol/editing';
import { groupBy } from '../../scan/grouping';
import type { Session } from '../session';
import { checkLanguage, languageFor } from './language';

type Edit = EditRequest['edits'][number];

/** The language that an item takes a keyword in: its own, unless only another one has that keyword. */
function languageToAdd(session: Session, file: string, keyword: string): string | undefined {
  const entry = session.parts.items.entries.get(file);
  if (!entry) return undefined;
  const part = session.parts.at(file);
  const usual = languageFor(session, entry);
  const has = (language: string) => part.count(keyword, language) > 0;
  if (has(usual)) return usual;
  // One translated file in a folder must not make others sprout beside captions that name no language.
  const isOpen = (language: string) => language !== '' && (usual !== '' || entry.languages?.[language]);
  return part.collection.vocabulary.languages().filter(isOpen).find(has) ?? usual;
}

/** An edit as edits whose additions each name their language. The steps keep their order. */
export function withLanguages(session: Session, edit: Edit): Edit[] {
  if (edit.language !== undefined) return [{ ...edit, language: checkLanguage(edit.language) }];
  const { add = [], front, move, sortAfter, ...earlier } = edit;
  const { files } = edit;
  if (add.length === 0 || !session.parts.all.some(({ collection }) => collection.vocabulary.hasLanguages))
    return [edit];
  const additions = add.flatMap((keyword) =>
    [...groupBy(files, (file) => languageToAdd(session, file, keyword))].map(([language, files]) => ({
      files,
      language,
      add: [keyword],
    })),
  );
  return [earlier, ...additions, { files, front, move, sortAfter }];
}
