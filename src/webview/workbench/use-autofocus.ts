import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Place } from '../../protocol/workbench-page';

/**
 * Gives the keyboard to a view's `data-autofocus` element. Until that is drawn, the view's frame holds it.
 * After a dialog or another tab, the keyboard goes back to where it was, which a frame does not remember.
 */
export function useAutofocus(place: Place) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = frame.current;
    if (!view) return;
    const isAdrift = () => document.activeElement === view || document.activeElement === document.body;
    let last: EventTarget | null = document.activeElement;
    const remember = ({ target }: FocusEvent) => {
      last = target;
    };
    const handOver = () => {
      // Focusing in a page that lacks the keyboard would take it from the editor.
      if (document.hasFocus() && isAdrift())
        (view.querySelector<HTMLElement>('[data-autofocus]') ?? view).focus({ preventScroll: true });
    };
    const handBack = () => {
      if (isAdrift() && last instanceof HTMLElement) last.focus({ preventScroll: true });
      handOver();
    };
    document.addEventListener('focusin', remember);
    handOver();
    const observer = new MutationObserver(handOver);
    observer.observe(view, { childList: true, subtree: true });
    window.addEventListener('focus', handBack);
    return () => {
      observer.disconnect();
      document.removeEventListener('focusin', remember);
      window.removeEventListener('focus', handBack);
    };
  }, [place]);
  return frame;
}
