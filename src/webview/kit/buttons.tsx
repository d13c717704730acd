export function Icon({ name }: { name: string }) {
  return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}

/** For a click that changes a list: the second half of a double click would land on another item. */
export const singleClick = (act: () => void) => (event: MouseEvent) => {
  if (event.detail <= 1) act();
};

interface IconButtonProps {
  icon: string;
  label: string;
  onClick(event: MouseEvent): void;
  /** Unlike `disabled`, this leaves the focus where it is. */
  unavailable?: boolean;
  expanded?: boolean;
}

export function IconButton({ icon, label, onClick, unavailable, expanded }: IconButtonProps) {
  return (
    <button
      type="button"
      class="icon-button"
      title={label}
      aria-label={label}
      aria-disabled={unavailable}
      aria-expanded={expanded}
      onClick={unavailable ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export function Button({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <button type="button" class="button" onClick={onClick}>
      {label}
    </button>
  );
}
