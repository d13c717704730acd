/** Props that report `subject` while the pointer or the keyboard is on an element, and nothing afterwards. */
export function pointing<Subject>(subject: Subject, point: (subject: Subject | undefined) => void) {
  const enter = () => point(subject);
  const leave = () => point(undefined);
  return { onMouseEnter: enter, onFocusIn: enter, onMouseLeave: leave, onFocusOut: leave };
}

/** A key handler for Delete and Backspace. Holding the key down must not clear a whole list. */
export const onDelete = (act: () => void) => (event: KeyboardEvent) => {
  if ((event.key === 'Delete' || event.key === 'Backspace') && !event.repeat) act();
};

/** A key's Latin letter, in lower case. On a Cyrillic or Greek layout, that is the one of its place. */
export function letterOf({ key, code }: KeyboardEvent): string | undefined {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  return /^\p{L}$/u.test(key) ? /^Key(.)$/.exec(code)?.[1].toLowerCase() : undefined;
}

/** Whether Ctrl, Cmd or Alt is held, which makes the key a shortcut of the page or the editor. */
export const isShortcut = ({ ctrlKey, metaKey, altKey }: KeyboardEvent) => ctrlKey || metaKey || altKey;

export const focusOn = (selector: string) => document.querySelector<HTMLElement>(selector)?.focus();

/** P plays the current cell of a list. */
export const isPlayKey = (event: KeyboardEvent) =>
  letterOf(event) === 'p' && !isShortcut(event) && !event.repeat;

/** The row that a key moves to in a list of `count` rows, of which `page` are in view. */
export function rowAfterKey(key: string, row: number, page: number, count: number): number | undefined {
  const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -count, End: count }[key];
  return step === undefined ? undefined : Math.max(0, Math.min(row + step, count - 1));
}
