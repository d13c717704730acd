/** The buttons, menus, chips and notes that every page is made of. */
import type { ComponentChildren, LiHTMLAttributes } from 'preact';
import type { WordSource } from '../../protocol/engine';
import { WHY_NEW } from '../../protocol/wording';
import { onDelete, pointing } from './gestures';

export function Icon({ name }: { name: string }) {
  return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}

/** Marks a word that no caption has yet. It is text, so that it is read aloud and needs no colour. */
export function NewMark({ from }: { from: WordSource | undefined }) {
  return from ? (
    <span class="new-mark" title={WHY_NEW[from]}>
      new
    </span>
  ) : null;
}

/** A keyword's category in the tag lists. The name says it all, and the colour only helps the eye. */
export function CategoryMark({ name }: { name: string | undefined }) {
  return name ? (
    <bdi class="category" data-category={name} title={`Category: ${name}`}>
      {name}
    </bdi>
  ) : null;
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

interface ChipProps extends LiHTMLAttributes<HTMLLIElement> {
  keyword: string;
  category?: string;
  /** What a click on the keyword does, for the tooltip and for screen readers. */
  label: string;
  onClick(): void;
  onRemove(): void;
  /** The keyword while the pointer or the keyboard is on it, then nothing. */
  onPoint?(keyword: string | undefined): void;
}

export function Chip({ keyword, category, label, onClick, onRemove, onPoint, ...item }: ChipProps) {
  return (
    <li class="chip" onKeyDown={onDelete(onRemove)} {...(onPoint && pointing(keyword, onPoint))} {...item}>
      <button type="button" class="term" dir="auto" title={label} aria-label={label} onClick={onClick}>
        {keyword}
      </button>
      <CategoryMark name={category} />
      <IconButton icon="close" label={`Remove ${keyword}`} onClick={singleClick(onRemove)} />
    </li>
  );
}

/** A part of a page under a heading that folds it, like the editor's own panes. */
export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <details class="section" aria-label={title} open>
      <summary>
        <Icon name="chevron-down" />
        <h2>{title}</h2>
      </summary>
      {children}
    </details>
  );
}

export function Hint({ children }: { children: ComponentChildren }) {
  return <p class="hint">{children}</p>;
}

export function Failure({ message }: { message: string | undefined }) {
  return message ? (
    <p class="failure" role="alert">
      {message}
    </p>
  ) : null;
}
