import type { DraftPlace } from '../../../protocol/drafts';
import { announce } from '../../kit/announcer';
import type { PageFolder } from '../../kit/host';
import { newNames, splitKeywords } from '../../kit/input/keyword-draft';
import type { Captions } from './captions';

const unique = (words: string[]) => [...new Set(words)];
const lettersOf = (text = '') => text.replace(/[^\p{L}\p{N}]/gu, '');

/** What can be done to one picture. Edits name only what they change, so none drops a keyword that is not on show. */
export function changesTo(captions: Captions, folder: PageFolder, file: string) {
  const added = (present: string[], add: string[]) => ({ keywords: unique([...present, ...add]) });

  const placeOf = (field: DraftPlace['field']) => ({
    field,
    files: [file],
    language: captions.languageOf(file),
  });

  async function add(add: string[]) {
    const outcome = await captions.edit(file, { add }, ({ keywords }) => added(keywords, add));
    if (outcome.taken) announce(`Added ${add.join(', ')}`);
    return outcome;
  }

  /** A refused draft, or one that would replace sentences written since, is saved only when the user `insists`. */
  function saveSentences(insists = false): void {
    const draft = folder.drafts.at(placeOf('sentences'));
    const saved = captions.of(file)?.item.sentences.join('\n');
    if (!draft || saved === undefined || (draft.refusal && !insists)) return;
    if (!insists && ![draft.base, draft.text].map(lettersOf).includes(lettersOf(saved))) {
      const refusal = `The caption has changed since, and now has ${saved ? `“${saved}”` : 'no sentences'}.`;
      folder.drafts.write(draft, { text: draft.text, base: saved, refusal });
      return;
    }
    const sentences = draft.text.split('\n').flatMap((line) => line.trim() || []);
    void folder.drafts.commit(draft, () =>
      captions.edit(file, { set: { sentences } }, () => ({ sentences })),
    );
  }

  return {
    placeOf,
    add,
    saveSentences,
    /** Saves what the boxes hold, before the user steps away from it. */
    saveDrafts() {
      const draft = folder.drafts.at(placeOf('keywords'));
      const keywords = splitKeywords(draft?.text ?? '');
      if (draft && !draft.refusal && keywords.length > 0)
        void folder.drafts.commit(draft, () => add(keywords));
      saveSentences();
    },
    remove(keyword: string) {
      announce(`Removed ${keyword}`);
      return captions.edit(file, { remove: [keyword] }, ({ keywords }) => ({
        keywords: keywords.filter((other) => other !== keyword),
      }));
    },
    async rename(from: string, text: string) {
      const [to = from, ...add] = newNames(from, text);
      const outcome = await captions.edit(file, { rename: [{ from, to }], add }, ({ keywords }) =>
        added(
          keywords.map((other) => (other === from ? to : other)),
          add,
        ),
      );
      if (outcome.taken) announce(`Changed ${from} to ${to}`);
      return outcome;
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

export type CaptionActions = ReturnType<typeof changesTo>;
