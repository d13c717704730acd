import type { ViewName } from '../../protocol/workbench-page';
import { usePageKeys } from '../kit/hooks';
import { views } from './views';

/** Ctrl+Shift and a digit show the view with that number. */
export function useShellKeys(show: (name: ViewName) => void): void {
  usePageKeys((event) => {
    const { ctrlKey, shiftKey, altKey, code, defaultPrevented } = event;
    const view = views.find((_, index) => code === `Digit${index + 1}`);
    if (view && ctrlKey && shiftKey && !altKey && !defaultPrevented) {
      event.preventDefault();
      document.getElementById('view')?.focus();
      show(view.name);
    }
    // The editor listens on the window, and would run its own binding of the key as well.
    if (event.defaultPrevented) event.stopPropagation();
  });
}
