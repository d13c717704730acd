/** Tells whether Ctrl+Z in a text box is about the typing, or about the history. */

/** The box that was last typed in, until the page next makes a change. */
let typedIn: EventTarget | null = null;

// This listens while capturing, so that a key that also submits the box counts as typed first and as saved second.
document.addEventListener(
  'input',
  ({ target }) => {
    typedIn = target;
  },
  true,
);

export function noteChange(): void {
  typedIn = null;
}

/** Whether Ctrl+Z belongs to a text box. One that typing has just emptied counts, so that no caption is hit. */
export function undoesTyping(target: EventTarget | null): boolean {
  const isBox =
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && target.matches(':read-write'));
  return isBox && (target.value !== '' || target === typedIn);
}
