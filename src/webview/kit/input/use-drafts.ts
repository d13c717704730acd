import { useLayoutEffect, useReducer } from 'preact/hooks';
import type { PageFolder } from '../host';
import type { PageDrafts } from './drafts';

/** The folder's drafts, which redraw the component. They are read again when `version` changes. */
export function useDrafts({ drafts }: PageFolder, version?: unknown): PageDrafts {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => drafts.subscribe(redraw), [drafts]);
  useLayoutEffect(() => {
    // Another page can have typed only while this one did not have the keyboard.
    const read = () => void drafts.read();
    read();
    window.addEventListener('focus', read);
    return () => window.removeEventListener('focus', read);
  }, [drafts, version]);
  return drafts;
}
