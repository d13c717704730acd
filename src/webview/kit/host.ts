import { createBirpc } from 'birpc';
import type { EditRequest } from '../../protocol/editing';
import { type PageEngine, type PageHost, pageQueries, pageWire } from '../../protocol/page';

declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

/** One collection, as a page sees it. */
export interface Folder extends PageEngine {
  edit(edits: EditRequest['edits']): Promise<boolean>;
  dismiss(file: string, term: string, dismissed: boolean): Promise<void>;
  markReviewed(file: string): Promise<void>;
  neverSuggest(file: string, term: string): Promise<void>;
  open(path: string): Promise<void>;
}

/** Answers the host's calls with `page`, and returns the host's functions. Call it once. */
export function connectHost<Host extends PageHost, Page extends object>(page: Page) {
  const editor = acquireVsCodeApi();
  return createBirpc<Host, Page>(page, {
    ...pageWire,
    post: (message) => editor.postMessage(message),
    on: (receive) => window.addEventListener('message', (event) => receive(event.data)),
  });
}

export function folderAt(host: PageHost, folder: string): Folder {
  const queries = pageQueries.map((method) => [
    method,
    (...args: unknown[]) => host.query(folder, method, ...args),
  ]);
  return {
    ...(Object.fromEntries(queries) as PageEngine),
    edit: (edits) => host.edit(folder, edits),
    dismiss: (...args) => host.dismiss(folder, ...args),
    markReviewed: (file) => host.markReviewed(folder, file),
    neverSuggest: (...args) => host.neverSuggest(folder, ...args),
    open: (path) => host.open(folder, path),
  };
}
