/** The Caption view's box for sentences, with ghost text and suggested captions. */

import { mediumOf } from '../../../protocol/file-kinds';
import { letterOf } from '../../kit/gestures';
import type { FileProps } from '../../kit/host';
import { DraftMark, Refusal } from '../../kit/input/draft-notes';
import { useDrafts } from '../../kit/input/drafts';
import type { CaptionActions, Captions } from './caption-actions';
import { useGhost } from './ghost-text';
import { Proposals, type Proposing, proposalAttributes, typeInto } from './proposals';

interface SentenceBoxProps extends FileProps {
  captions: Captions;
  changes: CaptionActions;
  proposing: Proposing;
}

/** The part of the ghost text that a key takes. */
function takenBy({ key, shiftKey, ctrlKey, metaKey, altKey, isComposing }: KeyboardEvent, ghost: string) {
  if (shiftKey || ctrlKey || metaKey || altKey || isComposing) return undefined;
  if (key === 'ArrowRight') return /^\s*\S+/.exec(ghost)?.[0];
  return key === 'Tab' ? ghost : undefined;
}

/** The text stays a draft until the box is left, since half a sentence would be read back as a keyword. */
export function SentenceBox(props: SentenceBoxProps) {
  const { folder, captions, file, changes, proposing } = props;
  const item = captions.of(file)?.item;
  const place = changes.placeOf('sentences');
  const drafts = useDrafts(folder);
  const draft = drafts.at(place);
  const saved = item?.sentences.join('\n');
  const text = draft?.text ?? saved;
  const { ghost: offered, follow } = useGhost(folder, file, item, draft?.text);
  const ghost = proposing.writing ? '' : offered;

  function onKeyDown(event: KeyboardEvent): void {
    const taken = takenBy(event, ghost);
    if (taken && proposing.box.current) {
      event.preventDefault();
      typeInto(proposing.box.current, taken);
    }
    if ((event.ctrlKey || event.metaKey) && letterOf(event) === 's') changes.saveSentences(true);
  }

  return (
    <>
      <div class="sentence-field">
        <textarea
          ref={proposing.box}
          class="sentence-box"
          data-zone="sentences"
          dir="auto"
          aria-label="Sentences"
          aria-invalid={draft?.refusal !== undefined}
          {...proposalAttributes(proposing)}
          placeholder={`Describe the ${mediumOf(file)} in sentences`}
          // What is typed before the sentences have been read would replace them.
          readOnly={text === undefined}
          value={text ?? ''}
          onInput={(event) => {
            proposing.close();
            drafts.write(place, { text: event.currentTarget.value, base: draft?.base ?? saved });
            follow(event);
          }}
          onKeyUp={follow}
          onPointerUp={follow}
          onBlur={(event) => {
            follow(event);
            // Half a sentence that is being continued stays a draft.
            if (!proposing.writing?.span) changes.saveSentences();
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
      <Proposals {...proposing} />
    </>
  );
}
