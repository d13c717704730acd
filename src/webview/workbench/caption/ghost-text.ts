import { useState } from 'preact/hooks';
import type { Item } from '../../../protocol/engine';
import { useAnswer } from '../../kit/hooks';
import type { PageFolder } from '../../kit/host';

/** The engine does not count a first word as in a sentence, since in a file it may yet become a keyword. */
const FIRST_WORD = /(?:^|\n)\p{L}+$/u;

/** The likely rest of the sentence, while the cursor is at the end of what is being typed. */
export function useGhost(
  folder: PageFolder,
  file: string,
  item: Item | undefined,
  draft: string | undefined,
) {
  const [isAtEnd, setAtEnd] = useState(false);
  const { value: offer } = useAnswer(
    async (signal) => {
      if (!isAtEnd || !draft?.trim()) return undefined;
      const text = `${item?.keywords.join(', ') ?? ''}\n${draft}`.trimStart();
      const completions = await folder.complete(file, text, text.length, {
        language: item?.language,
        signal,
      });
      return completions?.ghost && (completions.inSentence || FIRST_WORD.test(draft))
        ? { file, draft, ghost: completions.ghost }
        : undefined;
    },
    [file, draft, isAtEnd],
  );

  // Typing along the last offer keeps it on show until the next one comes.
  const whole = offer ? offer.draft + offer.ghost : '';
  const fits = isAtEnd && offer?.file === file && draft?.startsWith(offer.draft) && whole.startsWith(draft);
  return {
    ghost: fits ? whole.slice(draft?.length) : '',
    follow: ({ currentTarget: box }: { currentTarget: HTMLTextAreaElement }) =>
      setAtEnd(box === document.activeElement && box.selectionStart === box.value.length),
  };
}
