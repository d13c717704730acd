import { useState } from 'preact/hooks';
import type { Item } from '../../../protocol/engine';
import { useAnswer } from '../../kit/hooks';
import type { PageFolder } from '../../kit/host';

/** The likely rest of the sentence, while the cursor is at the end of what is being typed. */
export function useGhost(
  folder: PageFolder,
  file: string,
  item: Item | undefined,
  draft: string | undefined,
) {
  const [isAtEnd, setAtEnd] = useState(false);
  // An empty box asks too, so that the writing model looks at the picture before the first key.
  async function ask(waitFor: 'nothing' | 'ghost', signal: AbortSignal) {
    const typed = draft ?? item?.sentences.join('\n') ?? '';
    const text = `${item?.keywords.join(', ') ?? ''}\n${typed}`.trimStart();
    const options = { language: item?.language, sentencesOnly: true, waitFor, signal };
    const found = await folder.complete(file, text, text.length, options);
    const ghost = found?.inSentence && draft?.trim() ? found.ghost : undefined;
    return { file, draft: typed, ghost: ghost ?? '', isPending: found?.pending !== undefined };
  }
  const { value: early } = useAnswer(
    async (signal) => (isAtEnd ? ask('nothing', signal) : undefined),
    [file, draft, isAtEnd],
  );
  const isAwaited = isAtEnd && early?.isPending === true && early.file === file && early.draft === draft;
  const { value: late } = useAnswer(
    async (signal) => (isAwaited ? { early, offer: await ask('ghost', signal) } : undefined),
    [early, isAwaited],
  );
  const offer = late && late.early === early ? late.offer : early;

  // Typing along the last offer keeps it on show until the next one comes.
  const whole = offer ? offer.draft + offer.ghost : '';
  const fits = isAtEnd && offer?.file === file && draft?.startsWith(offer.draft) && whole.startsWith(draft);
  return {
    ghost: fits ? whole.slice(draft?.length) : '',
    follow: ({ currentTarget: box }: { currentTarget: HTMLTextAreaElement }) =>
      setAtEnd(box === document.activeElement && box.selectionStart === box.value.length),
  };
}
