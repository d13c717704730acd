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
  /** Resolves to whether the caption took the keywords. */
  add(keywords: string[]): Promise<boolean>;
  remove(keyword: string): void;
}

interface Outcome {
  file: string;
  spoken?: string;
  error?: string;
}

export function useCaption(folder: Folder, picture: ActivePicture | undefined, revision: number) {
  const [outcome, setOutcome] = useState<Outcome>();

  async function change(file: string, edit: KeywordEdit, spoken: string): Promise<boolean> {
    const result = await folder.edit(file, edit).then<Outcome, Outcome>(
      () => ({ file, spoken }),
      (error: Error) => ({ file, error: error.message }),
    );
    setOutcome(result);
    return !result.error;
  }

  async function read(): Promise<Caption | undefined> {
    if (!picture) return undefined;
    const { file, text } = picture;
    const [item, suggestions] = await Promise.all([
      text === undefined ? folder.items([file]).then(([saved]) => saved) : folder.item(file, text),
      folder.suggest(file, { top: suggestionCount, text }),
    ]);
    return {
      picture,
      item,
      suggestions,
      add: (add) => change(file, { add }, `Added ${add.join(', ')}`),
      remove: (keyword) => change(file, { remove: [keyword] }, `Removed ${keyword}`),
    };
  }

  const { value, error } = useAnswer(
    read,
    [picture?.file],
    [picture?.text, picture?.modified, revision, outcome],
  );
  const current = outcome?.file === picture?.file ? outcome : undefined;
  return { caption: picture && value, error: error ?? current?.error, spoken: current?.spoken };
}
