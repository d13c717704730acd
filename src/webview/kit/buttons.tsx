import type { ComponentChildren } from 'preact';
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

interface ButtonProps {
  label: string;
  onClick(event: MouseEvent): void;
  secondary?: boolean;
  title?: string;
  unavailable?: boolean;
}

export function Button({ label, onClick, secondary, title, unavailable }: ButtonProps) {
  const look = secondary ? 'button secondary' : 'button';
  return (
    <button type="button" class={look} title={title} aria-disabled={unavailable} onClick={onClick}>
      {label}
    </button>
  );
}

interface RowButtonProps {
  icon: string;
  term: string;
  title: string;
  /** What a screen reader says, if that is more than the title. */
  label?: string;
  onClick(): void;
  children?: ComponentChildren;
}

/** The main button of a term's row in a list. */
export function RowButton({ icon, term, title, label = title, onClick, children }: RowButtonProps) {
  return (
    <button type="button" class="row-main" title={title} aria-label={label} onClick={singleClick(onClick)}>
      <Icon name={icon} />
      <bdi class="term">{term}</bdi> {children}
    </button>
  );
}

export function ReverseButton({ reverse, onChange }: { reverse: boolean; onChange(reverse: boolean): void }) {
  const [icon, label] = reverse ? ['arrow-up', 'Restore Order'] : ['arrow-down', 'Reverse Order'];
  return <IconButton icon={icon} label={label} onClick={() => onChange(!reverse)} />;
}

interface MenuProps<Value> {
  label: string;
  value: Value;
  options: [value: Value, title: string][];
  onChange(value: Value): void;
}

export function Menu<Value extends string>({ label, value, options, onChange }: MenuProps<Value>) {
  return (
    <select
      aria-label={label}
      title={label}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}
    >
      {options.map(([option, title]) => (
        <option key={option} value={option}>
          {title}
        </option>
      ))}
    </select>
  );
}
