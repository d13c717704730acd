/** The Caption view's box for sentences, with ghost text and suggested captions. */

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Item } from '../../../protocol/engine';
import { mediumOf } from '../../../protocol/file-kinds';
import { ArrowList } from '../../kit/arrow-list';
import { Failure, Hint } from '../../kit/controls';
import { letterOf } from '../../kit/gestures';
import { useAnswer } from '../../kit/hooks';
import type { FileProps, PageFolder } from '../../kit/host';
import { DraftMark, Refusal } from '../../kit/input/draft-notes';
import { useDrafts } from '../../kit/input/drafts';
import { noun } from '../../kit/media';
import type { CaptionActions, Captions } from './caption-actions';

/** The engine does not count a first word as in a sentence, since in a file it may yet become a keyword. */
const FIRST_WORD = /(?:^|\n)\p{L}+$/u;

/** The likely rest of the sentence, while the cursor is at the end of what is being typed. */
function useGhost(folder: PageFolder, file: string, item: Item | undefined, draft: string | undefined) {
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

const proposalCount = 5;

interface ProposalsProps extends FileProps {
  /** The sentences that the picture has, which are not offered again. */
  written: string[];
  take(sentence: string): void;
  close(): void;
}

/** Sentences for the picture, each with its sources. The first gets the keyboard. */
function Proposals({ folder, file, written, take, close }: ProposalsProps) {
  const { value: proposals, error } = useAnswer(
    (signal) => folder.describe(file, proposalCount, { signal }),
    [file],
  );
  const fresh = proposals?.filter(({ text }) => !written.includes(text));
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.querySelector('button')?.focus(), [proposals]);

  return (
    <div
      ref={list}
      class="proposals"
      data-zone="proposals"
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (!(relatedTarget instanceof Node && currentTarget.contains(relatedTarget))) close();
      }}
    >
      <Failure message={error} />
      {fresh?.length === 0 && (
        <Hint>
          {proposals?.length
            ? 'The caption has every suggested sentence already.'
            : `This collection has no sentences to describe the ${noun()} with. Keywords are suggested below.`}
        </Hint>
      )}
      <ArrowList class="proposal-list" label="Suggested captions">
        {fresh?.map(({ text, sources }) => (
          <li key={text}>
            <button
              type="button"
              title={sources.map((source) => `${source.file}: ${source.text}`).join('\n')}
              onClick={() => take(text)}
            >
              <span dir="auto">{text}</span>
              <span class="quiet">From {[...new Set(sources.map((source) => source.file))].join(', ')}</span>
            </button>
          </li>
        ))}
      </ArrowList>
    </div>
  );
}

interface SentenceBoxProps extends FileProps {
  captions: Captions;
  changes: CaptionActions;
  isProposing: boolean;
  stopProposing(): void;
}

/** The part of the ghost text that a key takes. */
function takenBy({ key, shiftKey, ctrlKey, metaKey, altKey, isComposing }: KeyboardEvent, ghost: string) {
  if (shiftKey || ctrlKey || metaKey || altKey || isComposing) return undefined;
  if (key === 'ArrowRight') return /^\s*\S+/.exec(ghost)?.[0];
  return key === 'Tab' ? ghost : undefined;
}

/** The text stays a draft until the box is left, since half a sentence would be read back as a keyword. */
export function SentenceBox(props: SentenceBoxProps) {
  const { folder, captions, file, changes, isProposing, stopProposing } = props;
  const item = captions.of(file)?.item;
  const place = changes.placeOf('sentences');
  const drafts = useDrafts(folder);
  const draft = drafts.at(place);
  const saved = item?.sentences.join('\n');
  const text = draft?.text ?? saved;
  const { ghost, follow } = useGhost(folder, file, item, draft?.text);
  const box = useRef<HTMLTextAreaElement>(null);

  /** Adds text as if it were typed, so that Ctrl+Z takes it back. */
  function append(addition: string): void {
    box.current?.focus();
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
    document.execCommand('insertText', false, addition);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const taken = takenBy(event, ghost);
    if (taken) {
      event.preventDefault();
      append(taken);
    }
    if ((event.ctrlKey || event.metaKey) && letterOf(event) === 's') changes.saveSentences(true);
  }

  return (
    <>
      <div class="sentence-field">
        <textarea
          ref={box}
          class="sentence-box"
          data-zone="sentences"
          dir="auto"
          aria-label="Sentences"
          aria-invalid={draft?.refusal !== undefined}
          placeholder={`Describe the ${mediumOf(file)} in sentences`}
          // What is typed before the sentences have been read would replace them.
          readOnly={text === undefined}
          value={text ?? ''}
          onInput={(event) => {
            drafts.write(place, { text: event.currentTarget.value, base: draft?.base ?? saved });
            follow(event);
          }}
          onKeyUp={follow}
          onPointerUp={follow}
          onBlur={(event) => {
            follow(event);
            changes.saveSentences();
          }}
          onKeyDown={onKeyDown}
        />
        {draft && <DraftMark />}
        {ghost && (
          <div class="ghost" dir="auto" aria-hidden="true">
            <span>{text}</span>
            <wbr />
            {ghost}
          </div>
        )}
      </div>
      <Refusal
        {...{ folder, draft }}
        advice="Change it, or save it as it is."
        save={() => changes.saveSentences(true)}
      />
      {isProposing && (
        <Proposals
          {...{ folder, file }}
          written={text?.split('\n').map((line) => line.trim()) ?? []}
          take={(sentence) => append(text?.trim() ? `\n${sentence}` : sentence)}
          close={stopProposing}
        />
      )}
    </>
  );
}
