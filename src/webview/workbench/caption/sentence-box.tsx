import { useLayoutEffect } from 'preact/hooks';
import { letterOf } from '../../kit/gestures';
import type { Captions } from './captions';

interface SentenceBoxProps {
  captions: Captions;
  file: string;
  save(): unknown;
}

/** Not saved while typing: half a sentence would be read back as a keyword. */
export function SentenceBox({ captions, file, save }: SentenceBoxProps) {
  const saved = captions.of(file)?.item.sentences.join('\n');
  const text = captions.drafts.get(file) ?? saved;
  useLayoutEffect(() => () => void save(), [file]);

  return (
    <textarea
      class="sentence-box"
      data-zone="sentences"
      dir="auto"
      aria-label="Sentences"
      placeholder="Describe the picture in sentences"
      // What is typed before the sentences have been read would replace them.
      readOnly={text === undefined}
      value={text ?? ''}
      onInput={({ currentTarget }) => {
        captions.drafts.set(file, currentTarget.value);
        captions.onChange();
      }}
      onBlur={save}
      onKeyDown={(event) => {
        // Closing the tab gives a page no last word.
        const savesOrCloses = ['s', 'w'].includes(letterOf(event) ?? '') || event.key === 'F4';
        if ((event.ctrlKey || event.metaKey) && savesOrCloses) save();
      }}
    />
  );
}
