import { useLayoutEffect } from 'preact/hooks';
import { useRedraw } from '../hooks';
import type { PageFolder } from '../host';
import type { PageDrafts } from './drafts';

/** The folder's drafts, which redraw the component. They are read again when `version` changes. */
export function useDrafts({ drafts }: PageFolder, version?: unknown): PageDrafts {
  const redraw = useRedraw();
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
