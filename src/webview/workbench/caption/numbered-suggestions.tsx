/** The Caption view's suggestions, which the digit keys take and dismiss. */

import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Suggestion } from '../../../protocol/engine';
import { ArrowList } from '../../kit/arrow-list';
import { Confidence } from '../../kit/caption-parts';
import { openSuggestions, type ShownCaption } from '../../kit/caption-store';
import { CategoryMark, Icon, IconButton, NewMark } from '../../kit/controls';
import { onDelete, pointing } from '../../kit/gestures';
import { useRedraw } from '../../kit/hooks';
import type { FileProps } from '../../kit/host';
import { PlayTermButton } from '../../kit/player/player';

/** The pause, in milliseconds, after which a number that has been used is given to another term. */
const refillAfter = 1200;

interface NumberedSuggestion extends Suggestion {
  spent?: 'taken' | 'dismissed';
}

function refilled(slots: NumberedSuggestion[], fresh: Suggestion[]): NumberedSuggestion[] {
  const spare = fresh.filter(({ term }) => !slots.some((slot) => !slot.spent && slot.term === term));
  const kept = slots.map((slot) => (slot.spent ? (spare.shift() ?? slot) : slot));
  return [...kept, ...spare.slice(0, Math.max(0, fresh.length - kept.length))];
}

/** Suggestions by number. While the user is `picking`, a term keeps its number; otherwise the best come first. */
export function useSlots(file: string, caption: ShownCaption | undefined, picking: boolean) {
  const redraw = useRedraw();
  const list = useRef({
    file,
    slots: [] as NumberedSuggestion[],
    indexed: true,
    picks: 0,
    from: caption?.suggestions,
  }).current;
  if (list.file !== file) Object.assign(list, { file, slots: [], picks: 0 });

  const fresh = caption?.suggestions;
  // A list from keywords alone gives way once the picture has been read, unless it is in use.
  const isProvisional = !list.indexed && caption?.item.indexed && list.picks === 0;
  if (list.slots.length === 0 || (fresh !== list.from && (!picking || isProvisional))) {
    list.slots = fresh ?? [];
    list.from = fresh;
    list.indexed = caption?.item.indexed ?? true;
  }

  list.slots = list.slots.map((slot) =>
    !slot.spent && caption?.item.keywords.includes(slot.term) ? { ...slot, spent: 'taken' } : slot,
  );

  const latest = useRef<Suggestion[]>([]);
  latest.current = caption ? openSuggestions(caption) : [];
  useLayoutEffect(() => {
    const timer = setTimeout(() => {
      list.slots = refilled(list.slots, latest.current);
      redraw();
    }, refillAfter);
    return () => clearTimeout(timer);
  }, [file, list.picks, JSON.stringify(fresh?.map(({ term }) => term))]);

  /** The slot's term, unless it has been used already. */
  function spend(index: number, spent: NumberedSuggestion['spent']): string | undefined {
    const slot = list.slots.at(index);
    if (!slot || slot.spent) return undefined;
    list.slots = list.slots.map((other) => (other === slot ? { ...slot, spent } : other));
    list.picks++;
    return slot.term;
  }
  return { slots: list.slots, spend };
}

interface NumberedSuggestionsProps extends FileProps {
  slots: NumberedSuggestion[];
  pick(index: number, verdict: NonNullable<NumberedSuggestion['spent']>): void;
  point(index: number | undefined): void;
}

export function NumberedSuggestions({ folder, file, slots, pick, point }: NumberedSuggestionsProps) {
  return (
    <ArrowList class="slots" label="Suggestions">
      {slots.map(({ term, confidence, newFrom, category, spent }, index) => (
        // Rows are keyed by number, so that the keyboard stays on its row from one picture to the next.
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
            <CategoryMark name={category} />
            <NewMark from={newFrom} />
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
