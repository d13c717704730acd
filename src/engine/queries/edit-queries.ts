import { splitAtAdd } from '../../captions/edit/revise';
import { byFile, captionIn } from '../../captions/entry';
import { groupBy } from '../../captions/grouping';
import { checkEdit } from '../../captions/index';
import type { Editing, EditRequest } from '../../protocol/editing';
import { captionAtCursor } from '../completion/caption-at-cursor';
import { inFolder, type QueryContext } from '../query-context';
import { checkLanguage, languageFor } from './language';
import { whereTest } from './where';

type Edit = EditRequest['edits'][number];

/** The language that an item takes a keyword in: its own, unless only another one has that keyword. */
function languageToAdd(context: QueryContext, file: string, keyword: string): string | undefined {
  const entry = context.collections.items.entries.get(file);
  if (!entry) return undefined;
  const index = context.collections.at(file);
  const usual = languageFor(context, entry);
  const has = (language: string) => index.count(keyword, language) > 0;
  if (has(usual)) return usual;
  // One translated file in a folder must not make others sprout beside captions that name no language.
  const isOpen = (language: string) => language !== '' && (usual !== '' || entry.languages?.[language]);
  return index.collection.vocabulary.languages().filter(isOpen).find(has) ?? usual;
}

/** An edit as edits whose additions each name their language. The steps keep their order. */
function withLanguages(context: QueryContext, edit: Edit): Edit[] {
  if (edit.language !== undefined) return [{ ...edit, language: checkLanguage(edit.language) }];
  const { files, add = [] } = edit;
  if (
    add.length === 0 ||
    !context.collections.all.some(({ collection }) => collection.vocabulary.hasLanguages)
  )
    return [edit];
  const additions = add.flatMap((keyword) =>
    [...groupBy(files, (file) => languageToAdd(context, file, keyword))].map(([language, files]) => ({
      files,
      language,
      add: [keyword],
    })),
  );
  const [earlier, later] = splitAtAdd(edit);
  return [earlier, ...additions, { files, ...later }];
}

/** `readLater` is told the files that a large edit has written and not yet read again. */
export function editQueries(context: QueryContext, readLater: (paths: string[]) => void): Editing {
  const { collections, indexer } = context;
  const { items } = collections;

  /** The paths of the hierarchical terms that an edit names by their leaves. */
  function pathsIn({ edits }: EditRequest): Record<string, string> {
    const named = edits.flatMap(({ files, add = [], rename = [] }) => {
      const { vocabulary } = collections.at(files[0]).collection;
      return [...add, ...rename.map(({ to }) => to)].map((keyword) => [
        keyword,
        vocabulary.pathOf(vocabulary.termOf(keyword, '')),
      ]);
    });
    return Object.fromEntries(named.filter(([, path]) => path));
  }

  function dismissalOf({ files, term }: NonNullable<EditRequest['dismiss']>) {
    const named = files.map((file) => items.named(file).file);
    return named.length > 0 ? { files: named, term: collections.at(named[0]).storedTerm(term) } : undefined;
  }

  return {
    async select({ paths, where } = {}) {
      const matches = whereTest(context, where) ?? (() => true);
      const entries = paths
        ? [...new Set(paths.flatMap((path) => items.at(inFolder(path))))].sort(byFile)
        : items.sorted();
      return entries.filter((entry) => matches(entry)).map(({ file }) => file);
    },

    async edit(request) {
      for (const edit of request.edits) checkEdit(edit);
      const edits = request.edits.flatMap((edit) => withLanguages(context, edit));
      const dismiss = request.dismiss && dismissalOf(request.dismiss);
      const namesOneItem = new Set(request.edits.flatMap(({ files }) => files)).size === 1;
      const { unread, ...result } = await indexer.edit({
        ...request,
        reviewed: request.reviewed ?? (request.byHand && namesOneItem),
        edits,
        dismiss,
        paths: pathsIn(request),
      });
      readLater(unread);
      return result;
    },
    history: () => indexer.history(),
    undo: (options) => indexer.step('undo', options),
    redo: (options) => indexer.step('redo', options),
    markReviewed(paths, { implied } = {}) {
      // Whoever saves a table has not looked at every row.
      const unseen = new Set(implied ? items.tablePaths() : []);
      const owners = paths.flatMap((path) => (unseen.has(path) ? [] : items.ownersOf(path)));
      return indexer.markReviewed(
        owners.map(({ file }) => file),
        implied,
      );
    },
    moved: (moves, unsaved) => indexer.moved(moves, unsaved),

    async keywordAt(path, text, offset) {
      const place = await captionAtCursor(context, path, text, offset);
      if (!place || place.cursor.inSentence) return undefined;
      const { entry, format, style, cursor, language } = place;
      const whole = format.cursor(text, cursor.end, style)?.typed ?? '';
      const keyword = whole.trim();
      if (keyword === '') return undefined;
      const index = collections.at(entry.file);
      const { keywords, paths } = captionIn(entry, language);
      const term = paths?.[keywords.indexOf(keyword)] ?? keyword;
      const count = index.count(term, language);
      const category = context.wordList.rules.categoryOf(term);
      const span = { start: cursor.start, end: cursor.end - (whole.length - whole.trimEnd().length) };
      return {
        file: entry.file,
        ...span,
        ...(category && { category }),
        ...((language || index.collection.vocabulary.hasLanguages) && { language }),
        ...(count > 0 ? index.spelled({ term: index.termOf(term, language), count }) : { term, count }),
      };
    },
    references: (term, unsaved, language) => indexer.references(term, unsaved, language),
    tables: async () => items.tablePaths(),

    export: (request) =>
      indexer.export({ ...request, files: request.files ?? items.sorted().map(({ file }) => file) }),
  };
}
