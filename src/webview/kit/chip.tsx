import { IconButton, singleClick } from './buttons';

interface ChipProps {
  keyword: string;
  /** What a click on the keyword does, for the tooltip and for screen readers. */
  label: string;
  onClick(): void;
  onRemove(): void;
}

export function Chip({ keyword, label, onClick, onRemove }: ChipProps) {
  const removeOnDelete = (event: KeyboardEvent) => {
    if ((event.key === 'Delete' || event.key === 'Backspace') && !event.repeat) onRemove();
  };
  return (
    <li class="chip" onKeyDown={removeOnDelete}>
      <button type="button" class="term" dir="auto" title={label} aria-label={label} onClick={onClick}>
        {keyword}
      </button>
      <IconButton icon="close" label={`Remove ${keyword}`} onClick={singleClick(onRemove)} />
    </li>
  );
}
