import { useRef } from 'preact/hooks';
import { mediumOf } from '../../../protocol/file-kinds';
import { letterOf } from '../../kit/gestures';
import type { PageFolder } from '../../kit/host';
import { DraftMark, Refusal } from '../../kit/input/draft-notes';
import { useDrafts } from '../../kit/input/use-drafts';
import type { CaptionActions, Captions } from './caption-actions';
import { Proposals } from './proposals';
import { useGhost } from './use-ghost';

interface SentenceBoxProps {
  folder: PageFolder;
  captions: Captions;
  file: string;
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

/** A draft until it is left, since half a sentence would be read back as a keyword. */
export function SentenceBox({
  folder,
  captions,
  file,
  changes,
  isProposing,
  stopProposing,
}: SentenceBoxProps) {
  const item = captions.of(file)?.item;
  const place = changes.placeOf('sentences');
  const drafts = useDrafts(folder);
  const draft = drafts.at(place);
  const saved = item?.sentences.join('\n');
  const text = draft?.text ?? saved;
  const { ghost, follow } = useGhost(folder, file, item, draft?.text);
  const box = useRef<HTMLTextAreaElement>(null);

  /** As if typed, so that Ctrl+Z takes it back. */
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
