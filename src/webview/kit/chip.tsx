import { IconButton, singleClick } from './buttons';
import { onDelete, pointing } from './gestures';

interface ChipProps {
  keyword: string;
  /** What a click on the keyword does, for the tooltip and for screen readers. */
  label: string;
  onClick(): void;
  onRemove(): void;
  /** The keyword while the pointer or the keyboard is on it, then nothing. */
  onPoint?(keyword: string | undefined): void;
}

export function Chip({ keyword, label, onClick, onRemove, onPoint }: ChipProps) {
  return (
    <li class="chip" onKeyDown={onDelete(onRemove)} {...(onPoint && pointing(keyword, onPoint))}>
      <button type="button" class="term" dir="auto" title={label} aria-label={label} onClick={onClick}>
        {keyword}
      </button>
      <IconButton icon="close" label={`Remove ${keyword}`} onClick={singleClick(onRemove)} />
    </li>
  );
}
