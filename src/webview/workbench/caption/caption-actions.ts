/** What the Caption view adds to the store that it shares with the panel: sentences, drafts and the order of keywords. */

import type { DraftPlace } from '../../../protocol/drafts';
import type { Item } from '../../../protocol/engine';
import { splitKeywords } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { inLanguage } from '../../kit/attributes';
import { CaptionStore, type ShownCaption, withKeywords } from '../../kit/caption-store';
import type { PageFolder } from '../../kit/host';
import { typedOver } from '../../kit/input/drafts';

/** One for each digit key. */
const suggestionCount = 9;

/** `tokens` counts the caption as CLIP does. */
export type Captions = CaptionStore<ShownCaption & { tokens: number }>;

/** Without a `language`, an item is captioned in its first. */
async function savedItem(folder: PageFolder, file: string, language?: string): Promise<Item> {
  const [item] = await folder.items([file]);
  return inLanguage(item, language ?? Object.keys(item.languages ?? {}).at(0));
}

export function captionsIn(folder: PageFolder, language?: string): Captions {
  return new CaptionStore(folder, language, async (file) => {
    const item = await savedItem(folder, file, language);
    const suggestions = await folder.suggest(file, { top: suggestionCount, language: item.language });
    return { item, suggestions, tokens: await folder.countTokens(item.text) };
  });
}

export const lettersOf = (text = '') => text.replace(/[^\p{L}\p{N}]/gu, '');

export function captionActions(captions: Captions, folder: PageFolder, file: string) {
  const { edit, ...shared } = captions.actionsFor(file);
  const placeOf = (field: DraftPlace['field']) => ({
    field,
    files: [file],
    language: captions.languageOf(file),
  });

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
    void folder.drafts.commit(draft, () => edit({ set: { sentences } }, () => ({ sentences })));
  }

  return {
    ...shared,
    placeOf,
    saveSentences,
    /** Saves what the boxes hold, before the user steps away from it. */
    saveDrafts() {
      const draft = folder.drafts.at(placeOf('keywords'));
      const keywords = splitKeywords(draft?.text ?? '');
      if (draft && !draft.refusal && keywords.length > 0)
        void folder.drafts.commit(draft, () => shared.add(keywords));
      saveSentences();
    },
    rename(from: string, text: string) {
      const steps = typedOver(from, text);
      const [{ to }] = steps.rename;
      const renamed = (keywords: string[]) => keywords.map((other) => (other === from ? to : other));
      return edit(
        steps,
        ({ keywords }) => withKeywords(renamed(keywords), steps.add),
        `Changed ${from} to ${to}`,
      );
    },
    move(keyword: string, place: number) {
      const keywords = [...new Set(captions.of(file)?.item.keywords)];
      const from = keywords.indexOf(keyword);
      if (from < 0 || from === place || place < 0 || place >= keywords.length) return;
      const move = { keyword, to: keywords[place] };
      keywords.splice(place, 0, ...keywords.splice(from, 1));
      announce(`Moved ${keyword} to place ${place + 1} of ${keywords.length}`);
      void edit({ move }, () => ({ keywords }));
    },
    /** Adds its keywords, and its sentences if this picture has none. */
    copyFrom(source: string) {
      announce(`Copied the caption of ${source}`);
      const shown = captions.of(source)?.item.keywords ?? [];
      return captions.change(
        file,
        ({ keywords }) => withKeywords(keywords, shown),
        async () => {
          const own = await savedItem(folder, file, captions.languageOf(file));
          const from = await savedItem(folder, source, own.language);
          const takesSentences = own.sentences.length === 0 && from.sentences.length > 0;
          const set = takesSentences ? { sentences: from.sentences } : undefined;
          return folder.write([{ files: [file], language: from.language, set, add: from.keywords }]);
        },
      );
    },
  };
}

export type CaptionActions = ReturnType<typeof captionActions>;
