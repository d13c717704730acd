import { useLayoutEffect, useReducer, useRef, useState } from 'preact/hooks';

/** The size and scroll position of the element that `ref` is given to. */
export function useViewport() {
  const ref = useRef<HTMLDivElement>(null);
  const [viewport, setViewport] = useState({ width: 0, height: 0, scrollTop: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () => {
      const { clientWidth: width, clientHeight: height, scrollTop } = element;
      // A tab behind another has no size, and must be as it was when it comes back.
      if (width > 0) setViewport({ width, height, scrollTop });
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure, { passive: true });
    return () => observer.disconnect();
  }, []);
  return { ref, ...viewport };
}

/** A function that draws the component again, for state that lives outside it. */
export function useRedraw(): () => void {
  return useReducer<number, void>((count) => count + 1, 0)[1];
}

/** Hears every key on the page, after the element that has the keyboard. */
export function usePageKeys(onKeyDown: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  });
}
