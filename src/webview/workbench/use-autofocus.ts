import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Place } from '../../protocol/workbench-page';

/** Gives the keyboard to a view's `data-autofocus` element. Until that is drawn, the view's frame holds it. */
export function useAutofocus(place: Place) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = frame.current;
    if (!view) return;
    const isAdrift = () => document.activeElement === view || document.activeElement === document.body;
    const handOver = () => {
      // Focusing in a page that lacks the keyboard would take it from the editor.
      if (document.hasFocus() && isAdrift())
        (view.querySelector<HTMLElement>('[data-autofocus]') ?? view).focus({ preventScroll: true });
    };
    handOver();
    const observer = new MutationObserver(handOver);
    observer.observe(view, { childList: true, subtree: true });
    window.addEventListener('focus', handOver);
    return () => {
      observer.disconnect();
      window.removeEventListener('focus', handOver);
    };
  }, [place]);
  return frame;
}
