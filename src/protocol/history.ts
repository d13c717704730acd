import type { Move } from './editing';
import type { Problem } from './engine';

export type Direction = 'undo' | 'redo';

/** One action of the user's, with all that it changed. */
export interface HistoryEntry {
  batch: string;
  /** Such as `Add “sky” to 3 captions`. */
  title: string;
  /** The first few of its items. */
  files: string[];
  /** How many items it has. A folder rule has none. */
  count: number;
  /** In milliseconds since 1970, or 0 if the version that made it kept no time. */
  time: number;
  /** The `author` of the engine that made it. */
  author?: string;
}

/** What a call that changes something gives. */
export interface Recorded {
  /** Its entry in the history. Absent if nothing changed. */
  batch?: string;
}

export interface UndoOptions {
  /** The entry to take, in place of the next one. */
  batch?: string;
  /** Caption files with unsaved changes. Nothing is written beneath them. */
  unsaved?: string[];
  /** Their texts, by path. An edit is taken back in such a text: see `buffers`. */
  texts?: Record<string, string>;
  /** Also replaces files that have changed since. The opposite step brings back what it replaces. */
  force?: boolean;
  /** Sets the entry aside, so that the next step takes the one after it, and changes nothing. */
  skip?: boolean;
  /** Says what would happen, and changes nothing. */
  dryRun?: boolean;
}

export interface UndoResult {
  /** The entry. Absent if there was none. */
  batch?: string;
  title?: string;
  /** The items whose files or notes changed. */
  restored: string[];
  /** What was left as it is, and why. The entry stays next in line with these. */
  refused: Problem[];
  /** The new text of each unsaved file, for the editor to put in its buffer. Absent if there is none. */
  buffers?: { path: string; text: string }[];
  /** The files that were moved. A path outside the folder is absolute. Absent if there is none. */
  moves?: Move[];
  /** The refused files that have changed since, each with the text that `force` would give it. */
  blocked?: { file: string; path: string; text: string }[];
}

/** Every action that changes a caption, a file or a note is one entry, whichever process it was made in. */
export interface History {
  /** The entries that `undo` and `redo` would take. */
  history(): Promise<{ undo?: HistoryEntry; redo?: HistoryEntry }>;
  /** Takes back the folder's last entry. */
  undo(options?: UndoOptions): Promise<UndoResult>;
  /** Makes the last undone entry again. A new entry ends the chance to. */
  redo(options?: UndoOptions): Promise<UndoResult>;
}
