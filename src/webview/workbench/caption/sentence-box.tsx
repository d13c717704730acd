import { useLayoutEffect, useRef } from 'preact/hooks';
import { mediumOf } from '../../../protocol/file-kinds';
import { letterOf } from '../../kit/gestures';
import type { Folder } from '../../kit/host';
import type { Captions } from './captions';
import { Proposals } from './proposals';
import { useGhost } from './use-ghost';

interface SentenceBoxProps {
  folder: Folder;
  captions: Captions;
  file: string;
  save(): unknown;
  isProposing: boolean;
  stopProposing(): void;
}

/** The part of the ghost text that a key takes. */
function takenBy({ key, shiftKey, ctrlKey, metaKey, altKey, isComposing }: KeyboardEvent, ghost: string) {
  if (shiftKey || ctrlKey || metaKey || altKey || isComposing) return undefined;
  if (key === 'ArrowRight') return /^\s*\S+/.exec(ghost)?.[0];
  return key === 'Tab' ? ghost : undefined;
}

/** Not saved while typing: half a sentence would be read back as a keyword. */
export function SentenceBox({ folder, captions, file, save, isProposing, stopProposing }: SentenceBoxProps) {
  const item = captions.of(file)?.item;
  const draft = captions.drafts.get(file);
  const text = draft ?? item?.sentences.join('\n');
  const { ghost, follow } = useGhost(folder, file, item, draft);
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => () => void save(), [captions, file]);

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
    // Closing the tab gives a page no last word.
    const savesOrCloses = ['s', 'w'].includes(letterOf(event) ?? '') || event.key === 'F4';
    if ((event.ctrlKey || event.metaKey) && savesOrCloses) save();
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
          placeholder={`Describe the ${mediumOf(file)} in sentences`}
          // What is typed before the sentences have been read would replace them.
          readOnly={text === undefined}
          value={text ?? ''}
          onInput={(event) => {
            captions.drafts.set(file, event.currentTarget.value);
            captions.onChange();
            follow(event);
          }}
          onKeyUp={follow}
          onPointerUp={follow}
          onBlur={(event) => {
            follow(event);
            save();
          }}
          onKeyDown={onKeyDown}
        />
        {ghost && (
          <div class="ghost" dir="auto" aria-hidden="true">
            <span>{text}</span>
            <wbr />
            {ghost}
          </div>
        )}
      </div>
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
