import { useState } from 'preact/hooks';
import type { KeywordEdit } from '../../protocol/editing';
import type { Item, Suggestion } from '../../protocol/engine';
import type { EditOutcome } from '../../protocol/page';
import type { ActivePicture } from '../../protocol/panel';
import type { Region } from '../../protocol/reasons';
import { announce } from '../kit/announcer';
import type { PageFolder } from '../kit/host';
import { inLanguage } from '../kit/languages';
import { useAnswer } from '../kit/use-answer';

const suggestionCount = 8;

/** One picture as it is on show. Its edits go to that picture, even while the next is being fetched. */
export interface PanelCaption {
  picture: ActivePicture;
  item: Item;
  /** That of its keywords and suggestions, where the collection has languages. */
  language?: string;
  /** The path that says which collection, and which language, a question about terms is about. */
  within: string;
  /** Its keywords, in the collection's spellings. */
  terms: Set<string>;
  suggestions: Suggestion[];
  regions: Region[];
  edit(edit: KeywordEdit): Promise<EditOutcome>;
  dismiss(term: string, dismissed: boolean): Promise<void>;
  markReviewed(): Promise<void>;
  neverSuggest(term: string): Promise<void>;
}

export function useCaption(folder: PageFolder, picture: ActivePicture | undefined, revision: number) {
  const [edits, setEdits] = useState(0);
  // The engine tells of changes only a few times a second, which is too slow an answer to a click.
  const readAgain = () => setEdits((count) => count + 1);

  async function read(): Promise<PanelCaption | undefined> {
    if (!picture) return undefined;
    const { file, text, language, captionFile: within = file } = picture;
    const [item, suggestions, regions] = await Promise.all([
      text === undefined
        ? folder.items([file]).then(([saved]) => inLanguage(saved, language))
        : folder.item(file, text, language),
      folder.suggest(file, { top: suggestionCount, text, language }),
      folder.regions(file),
    ]);
    const terms = await folder.lookUp(item.keywords, within);
    return {
      picture,
      item,
      language,
      within,
      terms: new Set(terms.map(({ term }) => term)),
      suggestions,
      regions,
      async edit({ add, remove }) {
        const outcome = await folder.write([{ files: [file], add, remove, language }]);
        if (outcome.taken) announce(add ? `Added ${add.join(', ')}` : `Removed ${remove?.join(', ')}`);
        readAgain();
        return outcome;
      },
      async dismiss(term, dismissed) {
        await folder.dismiss(file, term, dismissed);
        announce(`${dismissed ? 'Dismissed' : 'Restored'} ${term}`);
        readAgain();
      },
      async markReviewed() {
        await folder.markReviewed(file);
        announce('Marked as reviewed');
        readAgain();
      },
      neverSuggest: (term) => folder.neverSuggest(file, term).then(readAgain),
    };
  }

  const version = [picture?.text, picture?.modified, revision, edits];
  const { value, error } = useAnswer(read, [picture?.file, picture?.language], version);
  return { caption: picture && value, error };
}
