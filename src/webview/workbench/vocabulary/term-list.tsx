/** The list of all terms, in which one can be renamed in place. */

import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { DraftPlace } from '../../../protocol/drafts';
import type { TermCount } from '../../../protocol/engine';
import type { EditOutcome } from '../../../protocol/page';
import { counted } from '../../../protocol/wording';
import { CategoryMark } from '../../kit/controls';
import { rowAfterKey } from '../../kit/gestures';
import { useViewport } from '../../kit/hooks';
import type { PageFolder } from '../../kit/host';
import { useDrafts } from '../../kit/input/drafts';
import { noun } from '../../kit/media';

interface RenameBoxProps extends Pick<TermListProps, 'folder' | 'onRename'> {
  term: string;
  top: number;
  /** Moves the keyboard elsewhere, which closes the box. */
  onLeave(): void;
  onClose(): void;
}

/** Lies over a term's row, since an option of a list may hold no field. */
function RenameBox({ folder, term, top, onRename, onLeave, onClose }: RenameBoxProps) {
  const place: DraftPlace = { field: 'rename', files: [], keyword: term };
  const drafts = useDrafts(folder);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);

  return (
    <input
      ref={input}
      type="text"
      dir="auto"
      aria-label={`New name for ${term}`}
      spellcheck={false}
      style={{ top: `${top}px` }}
      value={drafts.at(place)?.text ?? term}
      onInput={({ currentTarget }) => drafts.write(place, { text: currentTarget.value, base: term })}
      onBlur={onClose}
      onKeyDown={(event) => {
        if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
        event.preventDefault();
        const draft = drafts.at(place);
        onLeave();
        if (!draft) return;
        const name = draft.text.trim();
        if (event.key === 'Enter' && name && name !== term)
          void drafts.commit(draft, () => onRename(term, name));
        else drafts.drop(draft);
      }}
    />
  );
}

const rowHeight = 22;
const spareRows = 10;

interface TermListProps {
  rows: TermCount[];
  /** The row that the keyboard is on. */
  current: string | undefined;
  selection: string[];
  onSelect(selection: string[], current: string): void;
  renaming: boolean;
  setRenaming(renaming: boolean): void;
  folder: PageFolder;
  onRename(term: string, to: string): Promise<EditOutcome>;
  onRemove(): void;
}

/** A virtual list, with the keys and clicks of the editor's own. */
export function TermList(props: TermListProps) {
  const { rows, current, selection, onSelect, renaming, setRenaming } = props;
  const { ref, height, scrollTop } = useViewport();
  const at = useMemo(() => rows.findIndex(({ term }) => term === current), [rows, current]);
  const selected = useMemo(() => new Set(selection), [selection]);
  const anchor = useRef<string | undefined>(undefined);
  const page = Math.max(1, Math.floor(height / rowHeight));
  const start = Math.max(0, Math.floor(scrollTop / rowHeight) - spareRows);
  const shown = rows.slice(start, start + page + 2 * spareRows);

  useLayoutEffect(() => {
    const list = ref.current;
    if (!list) return;
    const top = Math.max(0, at) * rowHeight;
    list.scrollTop = Math.min(top, Math.max(top + rowHeight - list.clientHeight, list.scrollTop));
  }, [at, renaming]);

  const toggle = (term: string) =>
    onSelect(selected.has(term) ? selection.filter((other) => other !== term) : [...selection, term], term);

  function choose(index: number, extend: boolean): void {
    const { term } = rows[index];
    if (!extend) anchor.current = term;
    else if (!selected.has(anchor.current ?? '')) anchor.current = current;
    const found = rows.findIndex((row) => row.term === anchor.current);
    const from = found < 0 ? index : found;
    const range = rows.slice(Math.min(from, index), Math.max(from, index) + 1).map((row) => row.term);
    onSelect(range, term);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey, altKey, repeat } = event;
    if (altKey || rows.length === 0) return;
    const index = rowAfterKey(key, at, page, rows.length);
    if (index !== undefined) {
      if (ctrlKey || metaKey) onSelect(selection, rows[index].term);
      else choose(index, shiftKey);
    } else if (key === ' ' && at >= 0) toggle(rows[at].term);
    else if (key === 'F2' && at >= 0) setRenaming(true);
    else if ((key === 'Delete' || (key === 'Backspace' && metaKey)) && !repeat) props.onRemove();
    else return;
    event.preventDefault();
  }

  return (
    <div class="term-list">
      <div
        ref={ref}
        role="listbox"
        aria-label="Terms"
        aria-multiselectable
        aria-activedescendant={at >= start && at < start + shown.length ? `term-${at}` : undefined}
        tabIndex={0}
        data-autofocus
        onKeyDown={onKeyDown}
      >
        <div style={{ height: `${rows.length * rowHeight}px`, paddingTop: `${start * rowHeight}px` }}>
          {shown.map(({ term, count, category }, offset) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the keyboard.
            <div
              key={term}
              id={`term-${start + offset}`}
              role="option"
              class={term === current ? 'current' : undefined}
              style={{ height: `${rowHeight}px` }}
              title={term}
              aria-selected={selected.has(term)}
              aria-posinset={start + offset + 1}
              aria-setsize={rows.length}
              onClick={({ ctrlKey, metaKey, shiftKey }) =>
                ctrlKey || metaKey ? toggle(term) : choose(start + offset, shiftKey)
              }
              onDblClick={({ ctrlKey, metaKey }) => setRenaming(!ctrlKey && !metaKey)}
            >
              <bdi class="term">{term}</bdi>
              <CategoryMark name={category} />
              <span class="count" role="img" aria-label={counted(count, noun())}>
                {count.toLocaleString('en')}
              </span>
            </div>
          ))}
        </div>
      </div>
      {renaming && at >= 0 && (
        <RenameBox
          folder={props.folder}
          term={rows[at].term}
          top={at * rowHeight - scrollTop}
          onRename={props.onRename}
          onLeave={() => ref.current?.focus()}
          onClose={() => setRenaming(false)}
        />
      )}
    </div>
  );
}
