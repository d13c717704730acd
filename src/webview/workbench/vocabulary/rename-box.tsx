import { useLayoutEffect, useRef } from 'preact/hooks';

interface RenameBoxProps {
  term: string;
  top: number;
  onRename(term: string, to: string): void;
  /** Moves the keyboard elsewhere, which closes the box. */
  onLeave(): void;
  onClose(): void;
}

/** Lies over a term's row, since an option of a list may hold no field. */
export function RenameBox({ term, top, onRename, onLeave, onClose }: RenameBoxProps) {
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
      defaultValue={term}
      onBlur={onClose}
      onKeyDown={(event) => {
        if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
        event.preventDefault();
        const name = event.currentTarget.value.trim();
        onLeave();
        if (event.key === 'Enter' && name && name !== term) onRename(term, name);
      }}
    />
  );
}
