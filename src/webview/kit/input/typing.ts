/** Tells whether Ctrl+Z in a text box is about the typing, or about the history. */

/** The box that was last typed in, until the page next makes a change. */
let typedIn: EventTarget | null = null;

// While capturing, so that a key that also submits the box counts as typed first and as saved second.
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

/** A box that typing has just emptied counts too: one Ctrl+Z too many must not reach a caption. */
export function undoesTyping(target: EventTarget | null): boolean {
  const isBox =
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && target.matches(':read-write'));
  return isBox && (target.value !== '' || target === typedIn);
}
