import { createBirpc } from 'birpc';
import { useState } from 'preact/hooks';
import { engineCalling } from '../../protocol/calls';
import type { EditRequest } from '../../protocol/editing';
import type { Direction } from '../../protocol/history';
import {
  type EditIntent,
  type EditOutcome,
  type PageEngine,
  type PageHost,
  type PageQuery,
  pageWire,
} from '../../protocol/page';
import type { Search } from '../../protocol/search';
import { sendAbortable, toBytes, unpack } from '../../protocol/transport';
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
export interface PageFolder extends PageEngine {
  drafts: PageDrafts;
  write(edits: EditRequest['edits'], intent?: EditIntent): Promise<EditOutcome>;

  step(direction: Direction, directory?: string): Promise<void>;
  dismiss(file: string, term: string, dismissed: boolean): Promise<void>;
  markReviewed(file: string): Promise<void>;
  neverSuggest(file: string, term: string): Promise<void>;
  findSimilar(file: string, search: Search): Promise<void>;
  suggestCaption(file: string): Promise<void>;
  open(path: string): Promise<void>;
}

/** Answers the host's calls with `page`, and returns the host's functions. Call it once. */
export function connectHost<Host extends PageHost, Page extends object>(page: Page) {
  return createBirpc<Host, Page>(page, {
    ...pageWire,
    post: (message) => editor.postMessage(message),
    on: (receive) => window.addEventListener('message', (event) => receive(event.data)),
  });
}

export function folderAt(host: PageHost, folder: string): PageFolder {
  // The host refuses any method that is not for pages.
  const engine: PageEngine = engineCalling(async (method, args, signal) => {
    const send = (id?: number) => host.query(folder, method as PageQuery, toBytes(args), id);
    return unpack(await sendAbortable(signal, send, host.abort));
  });

  return {
    ...engine,
    drafts: new PageDrafts(host, folder),
    write(...args) {
      noteChange();
      return host.edit(folder, ...args);
    },

    step: (...args) => host.step(folder, ...args),
    dismiss: (...args) => host.dismiss(folder, ...args),
    markReviewed: (file) => host.markReviewed(folder, file),
    neverSuggest: (...args) => host.neverSuggest(folder, ...args),
    findSimilar: (...args) => host.findSimilar(folder, ...args),
    suggestCaption: (file) => host.suggestCaption(folder, file),
    open: (path) => host.open(folder, path),
  };
}
