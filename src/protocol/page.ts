/** What every webview page can ask of the extension host. A `folder` is a collection's root, as a URI. */

import type { MethodsWith } from './calls';
import type { DraftHost } from './drafts';
import type { EditRequest } from './editing';
import type { Engine } from './engine';
import type { Direction } from './history';
import type { Search } from './search';
import type { WritingWishes } from './sentences';
import type { CallNumbers, Reply } from './transport';

export type PageQuery = MethodsWith<{ page: true }>;
export type PageEngine = Pick<Engine, PageQuery>;

/** An undo or a redo that has been made. */
export interface Step {
  direction: Direction;
  batch: string;
  title: string;
  /** When the entry was made, where that is known. */
  time?: number;
  /** The items that it changed. */
  files: string[];
}

/** What the host can tell every page. */
export interface Page {
  /** Comes after any undo or redo in the page's collection, wherever in the window it was asked for. */
  stepped(step: Step): void;
}

/** What an edit stands for, besides its words. Unless it says otherwise, an edit of one item reviews that item. */
export type EditIntent = Pick<EditRequest, 'title' | 'reviewed' | 'dismiss'>;

/** What came of a page's edit. */
export interface EditOutcome {
  /** Whether every item took it. */
  taken: boolean;
  /** Its entry in the history, if it changed anything. */
  batch?: string;
  /** Why it was refused, or failed. Absent if the user backed out of a question. */
  reason?: string;
}

export interface PageHost extends DraftHost {
  /** The arguments are JSON bytes, since they may name 100,000 items. */
  query(folder: string, method: PageQuery, args: Uint8Array, numbers?: CallNumbers): Promise<Reply>;
  abort(id: number): Promise<void>;
  /** The host tells the user of a refusal; the page shows what was done. */
  edit(folder: string, edits: EditRequest['edits'], intent?: EditIntent): Promise<EditOutcome>;
  /** Undoes or redoes the history's next entry. One from outside `directory` is asked about first. */
  step(folder: string, direction: Direction, directory?: string): Promise<void>;
  dismiss(folder: string, file: string, term: string, dismissed: boolean): Promise<void>;
  markReviewed(folder: string, file: string): Promise<void>;
  /** Puts a term on the never-suggest list of the folder that `file` is in. */
  neverSuggest(folder: string, file: string, term: string): Promise<void>;
  /** Starts a search in the workbench of the collection that `file` is in. */
  findSimilar(folder: string, file: string, search: Search): Promise<void>;
  /** Offers the writing model where it is missing, and gives what the settings ask of the item's caption. */
  prepareWriting(folder: string, file: string): Promise<WritingWishes>;
  /** Runs Suggest Caption. */
  suggestCaption(folder: string, file: string): Promise<void>;
  /** Opens a picture or a caption file in the editor. */
  open(folder: string, path: string): Promise<void>;
}

/** The parts of a birpc message that JSON spoils: a call's arguments, and a reply's error. */
interface Message {
  a?: unknown[];
  e?: unknown;
}

/** birpc options for both ends. A webview's messages travel as JSON, in which an `Error` would be `{}`. */
export const pageWire = {
  serialize: (message: Message): Message =>
    message.e instanceof Error ? { ...message, e: message.e.message || message.e.name } : message,
  deserialize: ({ a, e, ...message }: Message): Message => ({
    ...message,
    // An argument that was left undefined arrives as null.
    a: a?.map((argument) => argument ?? undefined),
    e: typeof e === 'string' ? new Error(e) : e,
  }),
  // A first scan of a large folder may hold a reply for longer than any fixed limit.
  timeout: -1,
};

/** A list that the user's hand is on: its rows keep their places, and terms that have come since follow them. */
export function keepingPlaces<Row extends { term: string }>(shown: Row[], fresh: Row[]): Row[] {
  return [...new Map([...shown, ...fresh].map((row) => [row.term, row])).values()];
}
