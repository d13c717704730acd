import { announce } from '../../kit/announcer';
import type { Folder } from '../../kit/host';
import type { Captions } from './captions';

const unique = (words: string[]) => [...new Set(words)];

/** What can be done to one picture. Edits name only what they change, so none drops a keyword that is not on show. */
export function changesTo(captions: Captions, folder: Folder, file: string) {
  const added = (present: string[], add: string[]) => ({ keywords: unique([...present, ...add]) });

  return {
    add(add: string[]) {
      announce(`Added ${add.join(', ')}`);
      return captions.edit(file, { add }, ({ keywords }) => added(keywords, add));
    },
    remove(keyword: string) {
      announce(`Removed ${keyword}`);
      return captions.edit(file, { remove: [keyword] }, ({ keywords }) => ({
        keywords: keywords.filter((other) => other !== keyword),
      }));
    },
    rename(from: string, [to, ...add]: string[]) {
      announce(`Changed ${from} to ${to}`);
      return captions.edit(file, { rename: [{ from, to }], add }, ({ keywords }) =>
        added(
          keywords.map((other) => (other === from ? to : other)),
          add,
        ),
      );
    },
    move(keyword: string, place: number) {
      const keywords = unique(captions.of(file)?.item.keywords ?? []);
      const from = keywords.indexOf(keyword);
      if (from < 0 || from === place || place < 0 || place >= keywords.length) return;
      const move = { keyword, to: keywords[place] };
      keywords.splice(place, 0, ...keywords.splice(from, 1));
      announce(`Moved ${keyword} to place ${place + 1} of ${keywords.length}`);
      void captions.edit(file, { move }, () => ({ keywords }));
    },
    /** A draft that cannot be written stays, to be tried again. */
    async saveSentences() {
      const draft = captions.drafts.get(file);
      if (draft === undefined) return;
      const sentences = draft.split('\n').flatMap((line) => line.trim() || []);
      captions.drafts.delete(file);
      if (await captions.edit(file, { set: { sentences } }, () => ({ sentences }))) return;
      if (!captions.drafts.has(file)) captions.drafts.set(file, draft);
      captions.onChange();
    },
    /** Adds its keywords, and its sentences if this picture has none. */
    copyFrom(source: string) {
      announce(`Copied the caption of ${source}`);
      const shown = captions.of(source)?.item.keywords ?? [];
      return captions.change(
        file,
        ({ keywords }) => added(keywords, shown),
        async () => {
          const own = await captions.saved(file);
          const from = await captions.saved(source, own.language);
          const takesSentences = own.sentences.length === 0 && from.sentences.length > 0;
          const set = takesSentences ? { sentences: from.sentences } : undefined;
          return folder.edit([{ files: [file], language: from.language, set, add: from.keywords }]);
        },
      );
    },
    dismiss(term: string, dismissed: boolean) {
      announce(`${dismissed ? 'Dismissed' : 'Restored'} ${term}`);
      return captions.change(
        file,
        (item) => ({
          dismissed: dismissed ? [...item.dismissed, term] : item.dismissed.filter((other) => other !== term),
        }),
        () => folder.dismiss(file, term, dismissed),
      );
    },
    markReviewed: () =>
      captions.change(
        file,
        () => ({ unreviewed: false }),
        () => folder.markReviewed(file),
      ),
  };
}

export type Changes = ReturnType<typeof changesTo>;
