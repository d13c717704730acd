import { useLayoutEffect, useReducer } from 'preact/hooks';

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
