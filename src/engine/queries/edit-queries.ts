import { checkEdit } from '../../captions/index';
import { withoutLanguage } from '../../captions/language';
import { parseQuery } from '../../editing/query/index';
import type { Editing, EditRequest } from '../../protocol/editing';
import { byFile, captionIn } from '../../scan/entry';
import type { Session } from '../session';
import { withLanguages } from './edit-languages';
import { placeIn } from './place';

export function editQueries(session: Session): Editing {
  const { parts, indexer } = session;
  const { items } = parts;

  /** The paths of the hierarchical terms that an edit names by their leaves. */
  function pathsIn({ edits }: EditRequest): Record<string, string> {
    const named = edits.flatMap(({ files, add = [], rename = [] }) => {
      const { vocabulary } = parts.at(files[0]).collection;
      return [...add, ...rename.map(({ to }) => to)].map((keyword) => [
        keyword,
        vocabulary.pathOf(vocabulary.termOf(keyword, '')),
      ]);
    });
    return Object.fromEntries(named.filter(([, path]) => path));
  }

  function dismissalOf({ files, term }: NonNullable<EditRequest['dismiss']>) {
    const named = files.map((file) => items.named(file).file);
    return named.length > 0
      ? { files: named, term: withoutLanguage(parts.at(named[0]).termOf(term)) }
      : undefined;
  }

  return {
    async select({ paths, where }) {
      const matches = where?.trim() ? parseQuery(where) : () => true;
      const entries = paths
        ? [...new Set(paths.flatMap((path) => items.at(path === '.' ? '' : path)))].sort(byFile)
        : items.sorted();
      return entries.filter((entry) => matches(entry)).map(({ file }) => file);
    },

    async edit(request) {
      for (const edit of request.edits) checkEdit(edit);
      const edits = request.edits.flatMap((edit) => withLanguages(session, edit));
      const dismiss = request.dismiss && dismissalOf(request.dismiss);
      const { unread, ...result } = await indexer.edit({
        ...request,
        edits,
        dismiss,
        paths: pathsIn(request),
      });
      session.readLater(unread);
      return result;
    },
    history: () => indexer.history(),
    undo: (options) => indexer.step('undo', options),
    redo: (options) => indexer.step('redo', options),
    markReviewed: (files, options) =>
      indexer.markReviewed(
        files.flatMap((path) => items.ownersOf(path).map(({ file }) => file)),
        options?.implied,
      ),
    moved: (moves, unsaved) => indexer.moved(moves, unsaved),

    async keywordAt(path, text, offset) {
      const place = await placeIn(session, path, text, offset);
      if (!place || place.cursor.inSentence) return undefined;
      const { entry, format, style, cursor, language } = place;
      const whole = format.cursor(text, cursor.end, style)?.typed ?? '';
      const keyword = whole.trim();
      if (keyword === '') return undefined;
      const part = parts.at(entry.file);
      const { keywords, paths } = captionIn(entry, language);
      const term = paths?.[keywords.indexOf(keyword)] ?? keyword;
      const count = part.count(term, language);
      const span = { start: cursor.start, end: cursor.end - (whole.length - whole.trimEnd().length) };
      return {
        file: entry.file,
        ...span,
        ...((language || part.collection.vocabulary.hasLanguages) && { language }),
        ...(count > 0 ? part.spelled({ term: part.termOf(term, language), count }) : { term, count }),
      };
    },
    references: (term, unsaved, language) => indexer.references(term, unsaved, language),
    tables: async () => items.tablePaths(),

    export: (request) =>
      indexer.export({ ...request, files: request.files ?? items.sorted().map(({ file }) => file) }),
  };
}
