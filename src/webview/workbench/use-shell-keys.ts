import { useLayoutEffect } from 'preact/hooks';
import type { ViewName } from '../../protocol/workbench-page';
import { views } from './views';

export function useShellKeys(show: (name: ViewName) => void): void {
  function actionFor(event: KeyboardEvent): (() => void) | undefined {
    const { ctrlKey, shiftKey, altKey, code } = event;
    if (altKey) return undefined;
    const view = views.find((_, index) => code === `Digit${index + 1}`);
    if (view && ctrlKey && shiftKey) {
      return () => {
        document.getElementById('view')?.focus();
        show(view.name);
      };
    }
    return undefined;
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
