import { useLayoutEffect, useRef } from 'preact/hooks';
import type { DraftPlace } from '../../../protocol/drafts';
import type { EditOutcome } from '../../../protocol/page';
import type { PageFolder } from '../../kit/host';
import { useDrafts } from '../../kit/input/use-drafts';

interface RenameBoxProps {
  folder: PageFolder;
  term: string;
  top: number;
  onRename(term: string, to: string): Promise<EditOutcome>;
  /** Moves the keyboard elsewhere, which closes the box. */
  onLeave(): void;
  onClose(): void;
}

/** Lies over a term's row, since an option of a list may hold no field. */
export function RenameBox({ folder, term, top, onRename, onLeave, onClose }: RenameBoxProps) {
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
