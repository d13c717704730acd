import { useState } from 'preact/hooks';
import type { Item, KeywordEdit, Suggestion } from '../../protocol/engine';
import type { ActivePicture } from '../../protocol/panel';
import type { Folder } from '../kit/host';
import { useAnswer } from '../kit/use-answer';

const suggestionCount = 8;

/** One picture as it is on show. Its edits go to that picture, even while the next is being fetched. */
export interface Caption {
  picture: ActivePicture;
  item: Item;
  suggestions: Suggestion[];
  /** Resolves to whether the caption took the edit. */
  edit(edit: KeywordEdit): Promise<boolean>;
}

export function useCaption(folder: Folder, picture: ActivePicture | undefined, revision: number) {
  const [edits, setEdits] = useState(0);

  async function read(): Promise<Caption | undefined> {
    if (!picture) return undefined;
    const { file, text } = picture;
    const [item, suggestions] = await Promise.all([
      text === undefined ? folder.items([file]).then(([saved]) => saved) : folder.item(file, text),
      folder.suggest(file, { top: suggestionCount, text }),
    ]);
    async function edit(change: KeywordEdit): Promise<boolean> {
      const taken = await folder.edit([{ file, ...change }]);
      // The engine tells of changes only a few times a second, which is too slow an answer to a click.
      setEdits((count) => count + 1);
      return taken;
    }
    return { picture, item, suggestions, edit };
  }

  const version = [picture?.text, picture?.modified, revision, edits];
  const { value, error } = useAnswer(read, [picture?.file], version);
  return { caption: picture && value, error };
}
