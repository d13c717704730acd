import { useLayoutEffect } from 'preact/hooks';
import type { ViewName } from '../../protocol/workbench-page';
import { letterOf } from '../kit/gestures';
import { views } from './views';

const isTextField = (target: EventTarget | null) =>
  target instanceof Element && target.matches('textarea, input:read-write');

export function useShellKeys(show: (name: ViewName) => void, undo: () => void): void {
  function actionFor(event: KeyboardEvent): (() => void) | undefined {
    const { ctrlKey, metaKey, shiftKey, altKey, code } = event;
    if (altKey) return undefined;
    const view = views.find((_, index) => code === `Digit${index + 1}`);
    if (view && ctrlKey && shiftKey) {
      return () => {
        document.getElementById('view')?.focus();
        show(view.name);
      };
    }
    const isUndo = (ctrlKey || metaKey) && !shiftKey && letterOf(event) === 'z' && !isTextField(event.target);
    // Holding the key down must not take back an hour's work.
    return isUndo ? () => event.repeat || undo() : undefined;
  }

  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const action = event.defaultPrevented ? undefined : actionFor(event);
      if (action) event.preventDefault();
      // The editor listens on the window, and would run its own binding of the key as well.
      if (event.defaultPrevented) event.stopPropagation();
      action?.();
    };
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  });
}
