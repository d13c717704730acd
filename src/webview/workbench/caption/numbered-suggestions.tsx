import { ArrowList } from '../../kit/arrow-list';
import { Icon, IconButton } from '../../kit/buttons';
import { Confidence } from '../../kit/confidence';
import { onDelete, pointing } from '../../kit/gestures';
import type { PageFolder } from '../../kit/host';
import { PlayTermButton } from '../../kit/player/player';
import type { NumberedSuggestion } from './use-slots';

interface NumberedSuggestionsProps {
  folder: PageFolder;
  file: string;
  slots: NumberedSuggestion[];
  pick(index: number, verdict: NonNullable<NumberedSuggestion['spent']>): void;
  point(index: number | undefined): void;
}

export function NumberedSuggestions({ folder, file, slots, pick, point }: NumberedSuggestionsProps) {
  return (
    <ArrowList class="slots" label="Suggestions">
      {slots.map(({ term, confidence, spent }, index) => (
        // By number, so that the keyboard stays on its row from one picture to the next.
        <li
          key={index}
          class={spent}
          onKeyDown={onDelete(() => pick(index, 'dismissed'))}
          {...pointing(index, point)}
        >
          <button
            type="button"
            class="slot"
            title={term}
            aria-keyshortcuts={`${index + 1}`}
            aria-disabled={spent !== undefined}
            onClick={() => pick(index, 'taken')}
          >
            <kbd>{spent ? <Icon name={spent === 'taken' ? 'check' : 'close'} /> : index + 1}</kbd>
            <bdi class="term">{term}</bdi>
            {spent ? <span class="figure">{spent}</span> : <Confidence share={confidence} />}
          </button>
          <PlayTermButton {...{ folder, file, term }} />
          <IconButton
            icon="close"
            label={`Dismiss ${term}`}
            unavailable={spent !== undefined}
            onClick={() => pick(index, 'dismissed')}
          />
        </li>
      ))}
    </ArrowList>
  );
}
