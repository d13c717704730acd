import { createBirpc } from 'birpc';
import { useState } from 'preact/hooks';
import { engineCalling } from '../../protocol/calls';
import type { EditRequest } from '../../protocol/editing';
import {
  type EditIntent,
  type PageEngine,
  type PageHost,
  type PageQuery,
  pageWire,
} from '../../protocol/page';
import { type CallNumbers, hearProgress, sendCall, toBytes, unpack } from '../../protocol/transport';
import { PageDrafts } from './input/drafts';
import { noteChange } from './input/typing';

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): Record<string, unknown> | undefined;
  setState(state: Record<string, unknown>): void;
};

const editor = acquireVsCodeApi();
const kept = { ...editor.getState() };

/** Has the editor keep a small JSON value for as long as the page's tab is open, across reloads. */
export function keep(name: string, value: unknown): void {
  kept[name] = value;
  editor.setState(kept);
}

/** State that is kept under a name. */
export function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState((kept[name] ?? initial) as T);
  const set = (next: T) => {
    keep(name, next);
    setValue(next);
  };
  return [value, set];
}

/** One collection, as a page sees it. */
export type PageFolder = ReturnType<typeof folderAt>;

/** The props of a component that is about one item. */
export interface FileProps {
  folder: PageFolder;
  file: string;
}

/** Answers the host's calls with `page`, and returns the host's functions. Call it once. */
export function connectHost<Host extends PageHost, Page extends object>(page: Page) {
  return createBirpc<Host, Page>(
    { ...page, hearProgress },
    {
      ...pageWire,
      post: (message) => editor.postMessage(message),
      on: (receive) => window.addEventListener('message', (event) => receive(event.data)),
    },
  );
}

export function folderAt(host: PageHost, folder: string) {
  // The host refuses any method that is not for pages.
  const engine: PageEngine = engineCalling(async (method, args, options = {}) => {
    const send = (numbers: CallNumbers) => host.query(folder, method as PageQuery, toBytes(args), numbers);
    return unpack(await sendCall(options, send, host.abort));
  });

  return {
    ...engine,
    drafts: new PageDrafts(host, folder),
    write(edits: EditRequest['edits'], intent?: EditIntent) {
      noteChange();
      return host.edit(folder, edits, intent);
    },
    step: host.step.bind(host, folder),
    dismiss: host.dismiss.bind(host, folder),
    markReviewed: host.markReviewed.bind(host, folder),
    neverSuggest: host.neverSuggest.bind(host, folder),
    findSimilar: host.findSimilar.bind(host, folder),
    prepareWriting: host.prepareWriting.bind(host, folder),
    suggestCaption: host.suggestCaption.bind(host, folder),
    open: host.open.bind(host, folder),
  };
}
