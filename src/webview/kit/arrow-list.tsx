import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface GridPosition {
  row: number;
  column: number;
}

/** Buttons of a nested list belong to that list. */
const buttonsOf = (list: Element, within: Element = list) =>
  [...within.querySelectorAll('button')].filter((button) => button.closest('ul') === list);

function buttonAt(list: Element, { row, column }: GridPosition): HTMLButtonElement | undefined {
  const item = list.children[Math.max(0, Math.min(row, list.children.length - 1))];
  const buttons = item ? buttonsOf(list, item) : [];
  return buttons[column] ?? buttons.at(-1);
}

function placeOf(list: Element, button: HTMLButtonElement): GridPosition {
  const row = [...list.children].findIndex((item) => item.contains(button));
  return { row, column: buttonsOf(list, list.children[row]).indexOf(button) };
}

function neighbour(list: Element, button: HTMLButtonElement, key: string): HTMLButtonElement | undefined {
  const buttons = buttonsOf(list);
  const { row, column } = placeOf(list, button);
  if (key === 'ArrowLeft') return buttons[buttons.indexOf(button) - 1];
  if (key === 'ArrowRight') return buttons[buttons.indexOf(button) + 1];
  if (key === 'ArrowUp') return buttonAt(list, { row: row - 1, column });
  if (key === 'ArrowDown') return buttonAt(list, { row: row + 1, column });
  if (key === 'Home') return buttons[0];
  if (key === 'End') return buttonAt(list, { row: Infinity, column: 0 });
  return undefined;
}

/**
 * A list of `<li>`s with buttons that is one tab stop, and is walked with the arrow keys.
 * When the focused item is moved the focus stays on it, and when it goes the focus passes to the next.
 */
export function ArrowList(props: { class: string; label: string; children: ComponentChildren }) {
  const element = useRef<HTMLUListElement>(null);
  const stop = useRef<{ button?: HTMLButtonElement; place: GridPosition }>({ place: { row: 0, column: 0 } });
  const hadFocus = document.hasFocus() && element.current?.contains(document.activeElement);

  function setStop(list: Element, button: HTMLButtonElement | undefined): void {
    if (button) stop.current = { button, place: placeOf(list, button) };
    for (const other of buttonsOf(list)) other.tabIndex = other === button ? 0 : -1;
  }

  useLayoutEffect(() => {
    const list = element.current;
    if (!list) return;
    const { button, place } = stop.current;
    const next = hadFocus ? (button?.isConnected ? button : buttonAt(list, place)) : buttonsOf(list)[0];
    setStop(list, next);
    if (hadFocus && document.activeElement === document.body) (next ?? list).focus({ preventScroll: true });
  });

  const withButton = (event: Event, act: (list: Element, button: HTMLButtonElement) => void) => {
    const { target } = event;
    const list = element.current;
    if (list && target instanceof HTMLButtonElement && target.closest('ul') === list) act(list, target);
  };

  return (
    <ul
      ref={element}
      class={props.class}
      aria-label={props.label}
      tabIndex={-1}
      onFocusIn={(event) => withButton(event, setStop)}
      onKeyDown={(event) =>
        withButton(event, (list, button) => {
          const next = event.altKey ? undefined : neighbour(list, button, event.key);
          if (!next) return;
          event.preventDefault();
          next.focus();
        })
      }
    >
      {props.children}
    </ul>
  );
}
