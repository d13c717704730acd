/**
 * The engine's API. Every `file` and `path` is relative to the collection's folder, with `/`:
 * a `file` is an item's media file, a `path` is any file. A `term` may be given in any of its
 * spellings, and comes back in the one that the collection uses most.
 */

export type Preset = 'default' | 'offline' | 'paper';
export type FeatureKind = 'offline' | 'paper';

export interface EngineOptions {
  /** Absolute. */
  folder: string;
  /** Where the cache and the user's data live; the per-user directory if absent. */
  store?: string;
  preset?: Preset;
  /** Glob patterns of the media files to take; all of them if absent or empty. */
  include?: string[];
  exclude?: string[];
  /** Directories that are scanned even if hidden or git-ignored, because the user started there. */
  startedFrom?: string[];
  /** Of caption files without a byte order mark: a WHATWG label or a value of VS Code's `files.encoding`. */
  encoding?: string;
  /** Whether indexing gives way to other programs, as it should beside an editor. */
  background?: boolean;
  /** For the `paper` preset: other values than the published k = 3 neighbours and restart c = 0.8. */
  method?: { k?: number; restart?: number };
}

export interface Status {
  phase: 'scanning' | 'indexing' | 'linking' | 'ready' | 'paused' | 'failed';
  /** Progress of `indexing`: how many of the pictures that were not in the cache have been looked at. */
  done: number;
  total: number;
  items: number;
  captioned: number;
  terms: number;
  features: FeatureKind;
  /** Why the phase is `failed`. */
  message?: string;
}

export interface Problem {
  /** The item concerned. */
  file: string;
  /** The file at fault: the media file or its sidecar. */
  path: string;
  message: string;
}

export interface Item {
  file: string;
  /** In the file's order and spelling. */
  keywords: string[];
  sentences: string[];
  /** The caption file, if there is one. */
  sidecar?: string;
  /** Whether the picture has been looked at. Until then, suggestions rest on keywords alone. */
  indexed: boolean;
}

export interface Suggestion {
  term: string;
  /** From 0 to 1. */
  confidence: number;
}

export interface Completion extends Suggestion {
  /** How many items have the term. */
  count: number;
}

export interface Completions {
  /** The span of the text that an item replaces: the keyword under the cursor. */
  start: number;
  end: number;
  /** What goes before an item to keep the file's spacing, as when the cursor is right after a comma. */
  lead: string;
  items: Completion[];
  /** Text to insert at the cursor: the rest of a likely keyword, or the next one. Absent when unsure. */
  ghost?: string;
}

export interface TermCount {
  term: string;
  count: number;
}

export interface RelatedTerm extends TermCount {
  score: number;
}

export interface KeywordEdit {
  add?: string[];
  remove?: string[];
}

export interface EditRequest {
  edits: (KeywordEdit & { file: string })[];
  /** The text of caption files with unsaved changes, by path. These are not written: see `buffers`. */
  unsaved?: Record<string, string>;
}

export interface EditResult {
  /** The items that changed, with their keywords afterwards. */
  changed: { file: string; path: string; keywords: string[] }[];
  /** The new text of each unsaved file, for the editor to put in its buffer. */
  buffers: { path: string; text: string }[];
  /** The items left as they were, and why. */
  refused: Problem[];
}

export interface UndoResult {
  restored: string[];
  refused: Problem[];
}

export interface Metric {
  metric: 'accuracy' | 'f1@5' | 'keys per keyword';
  ours: number;
  /** The same for suggesting and completing by frequency. */
  baseline: number;
}

export interface Engine {
  status(): Promise<Status>;
  /** Resolves once all indexing and linking is done, or is paused. No other call waits for those. */
  settled(): Promise<Status>;
  problems(): Promise<Problem[]>;
  /** Stops indexing. What is known keeps answering, and the item in front of the user is still looked at. */
  pause(): Promise<void>;
  resume(): Promise<void>;
  /** Takes in files or directories that were made, changed or deleted. */
  refresh(paths: string[]): Promise<void>;
  /** Adds to `startedFrom`. */
  startFrom(directory: string): Promise<void>;

  /** The item that a media or caption file belongs to. It jumps the indexing queue, and this waits for it. */
  focus(path: string): Promise<Item | undefined>;
  /** The items named, or all, by name. Rejects a file that is no item. */
  items(files?: string[]): Promise<Item[]>;
  /** An item as it would be if its caption file held `text`. */
  item(file: string, text: string): Promise<Item>;
  /** A `data:` URL of the picture, upright, at most `size` pixels a side. */
  thumbnail(file: string, size: number): Promise<string>;

  /** Keywords that the item lacks, best first. `text` stands in for its saved caption. */
  suggest(file: string, options?: { top?: number; text?: string }): Promise<Suggestion[]>;
  /** The list for a cursor in a caption file's text. `path` is the caption file or its media file. */
  complete(path: string, text: string, offset?: number): Promise<Completions | undefined>;
  /** The captioned items that did most to suggest a term for an item. */
  evidence(file: string, term: string, top: number): Promise<string[]>;
  /** Terms by count, or those that match `query` as they would in completion. */
  terms(options?: { query?: string; top?: number }): Promise<TermCount[]>;
  /** Rejects a term that no caption has. */
  related(term: string, top: number): Promise<RelatedTerm[]>;
  /** Items that have a term, the most typical first. */
  examples(term: string, top: number): Promise<string[]>;
  /** Scores suggestions on captions held out of this collection. */
  evaluate(): Promise<Metric[]>;

  /** Changes captions, as one batch that `undo` takes back. */
  edit(request: EditRequest): Promise<EditResult>;
  undo(): Promise<UndoResult>;

  close(): Promise<void>;
}

export interface EngineEvents {
  status(status: Status): void;
  /** Answers may differ now. At most a few times a second. */
  changed(): void;
  /** The whole list, whenever it changes. */
  problems(problems: Problem[]): void;
}
