import type { Problem, TermCount } from './engine';
import type { History } from './history';

/** The steps are taken in this order. Keywords are named in any of their spellings. */
export interface KeywordEdit {
  /**
   * Keeps the edit to the files of one language: `de` for `photo.de.txt`, '' for those that name none. If absent
   * it reaches all, and a keyword is added in the language that knows it, or else in the item's first.
   */
  language?: string;
  /** Gives one item these keywords in this order, or these sentences. Those that stay keep their bytes. */
  set?: Partial<Pick<Words, 'keywords' | 'sentences'>>;
  remove?: string[];
  /** With `*` and `?`. */
  removeMatching?: string[];
  /** All at once, and in place. Renaming several terms to one merges them. */
  rename?: { from: string; to: string }[];
  /** In the caption's text. With `regex`, `to` may use `$1`. */
  replace?: { from: string; to: string; regex?: boolean; ignoreCase?: boolean };
  /** Underscores to spaces, sparing faces such as `^_^`. */
  spaces?: boolean;
  dropRepeats?: boolean;
  add?: string[];
  /** Replaces aliases by their tags. This and the next two are rejected where the folder has no tag list. */
  canonical?: boolean;
  /** Adds the tags that the keywords imply, and their parents in a tree. */
  imply?: boolean;
  /** By name, or by a booru's number. */
  removeCategories?: string[];
  /** Takes these keywords to the very start of the caption. Nothing else moves. */
  front?: string[];
  /** Takes a keyword to the place of another, which gives way as when it is dragged there. */
  move?: { keyword: string; to: string };
  /** Sorts the keywords by name within each line and between marks, behind this many leading ones. */
  sortAfter?: number;
  /** Sorts by the tag lists' categories instead, also without `sortAfter`. A leading trigger word stays first. */
  sortBy?: 'category';
}

/** Where a first caption goes: `a.txt`, `a.caption`, `a.tags`, `a.xmp`, `a.jpg.xmp`, or a row of a table. */
export type NewCaptions = 'txt' | 'caption' | 'tags' | 'xmp' | 'full-xmp' | 'jsonl' | 'csv';

/** An edit that goes to each of its files. */
export interface FileEdits extends KeywordEdit {
  files: string[];
  /** The caption's `text` that the edit was made for. An item whose caption is no longer that is refused. */
  expects?: string;
}

export interface EditRequest {
  edits: FileEdits[];
  /** The text of caption files with unsaved changes, by path. These are not written: see `buffers`. */
  unsaved?: Record<string, string>;
  /** Works the batch out, and writes nothing. */
  dryRun?: boolean;
  /** Makes it a dry run only if the result has one of these, about which the user is to be asked first. */
  dryRunIf?: ('unguided' | 'xmp')[];
  /** Only so many items come back with their captions, in `changed`. The rest are in `others`. */
  top?: number;
  /** In a dry run, leaves the rest unplanned once `top` items are set to change. */
  stopsAtTop?: boolean;
  /** For items with no caption around them to follow. If absent, `txt`, or `xmp` for RAW and HEIC. */
  newCaptions?: NewCaptions;
  /** What is added is our suggestion: the items become unreviewed, and its words no evidence. */
  suggested?: boolean;
  /** Marks the items of `edits` as reviewed, but for those that are refused. */
  reviewed?: boolean;
  /** A person chose this edit. If it names one item, they have looked at it: `reviewed` is then the default. */
  byHand?: boolean;
  /** Stops suggesting a term for these items, as part of the same entry in the history. */
  dismiss?: { files: string[]; term: string };
  /** What the history calls the batch. If absent, it is made from the edits. */
  title?: string;
}

export interface Words {
  keywords: string[];
  sentences: string[];
  /** The caption as it is written, with its order, marks and line ends. Absent in an edit. */
  text?: string;
}

export const isUncaptioned = ({ keywords, sentences }: Words) => keywords.length + sentences.length === 0;

/** From this confidence on, suggestions are ticked or saved by default. About nine in ten of those are right. */
export const LIKELY = 0.8;

export interface EditResult {
  /** The items that changed, each once, with its whole caption afterwards and before. */
  changed: (Words & { file: string; paths: string[]; before: Words })[];
  /** The items that changed past the request's `top`. */
  others?: { file: string; paths: string[] }[];
  /** Set where `stopsAtTop` has left items unplanned, of which this result then says nothing. */
  isPartial?: true;
  /** Set where `dryRunIf` has kept it from being written. */
  isHeldBack?: true;
  /** The new text of each unsaved file, for the editor to put in its buffer. */
  buffers: { path: string; text: string }[];
  /** The items left as they were, and why. */
  refused: Problem[];
  /** For `undo`. Absent if nothing changed. */
  batch?: string;
  /** How many items had no caption around them to follow. */
  unguided: number;
  /** Whether any XMP file is written. */
  xmp: boolean;
}

export interface Selection {
  /** Items, caption files and directories. If absent, everything. */
  paths?: string[];
  /** A query. One that does not parse is rejected with a message that says where. */
  where?: string;
}

export interface Move {
  from: string;
  to: string;
}

/** Where a keyword stands in a file. Lines and columns count from 0, in UTF-16 units. */
export interface Reference {
  path: string;
  line: number;
  start: number;
  end: number;
}

export type ExportFormat = 'txt' | 'jsonl' | 'csv' | 'spreadsheet' | 'coco' | 'xmp' | 'exiftool';

export interface Editing extends History {
  /** Items by name. Rejects a path that holds no item. */
  select(selection: Selection): Promise<string[]>;
  /** Changes captions, as one batch that `undo` takes back. */
  edit(request: EditRequest): Promise<EditResult>;
  /** A review that is `implied` by saving a caption file makes no entry in the history. Saving a table implies none. */
  markReviewed(files: string[], options?: { implied?: boolean }): Promise<void>;
  /** Tells of files or directories that the user has moved: table rows and our notes on them follow. */
  moved(moves: Move[], unsaved?: Record<string, string>): Promise<Pick<EditResult, 'buffers' | 'refused'>>;

  /** The keyword at an offset in a caption file's text, with its span there, and its language where there are any. */
  keywordAt(
    path: string,
    text: string,
    offset: number,
  ): Promise<(TermCount & { file: string; start: number; end: number; language?: string }) | undefined>;
  references(term: string, unsaved?: Record<string, string>, language?: string): Promise<Reference[]>;
  /** The tables that hold captions of items. */
  tables(): Promise<string[]>;

  /**
   * Writes one batch that `undo` takes back. `out` is absolute: a directory for `txt` and `xmp`, and otherwise a
   * file. Even with `overwrite`, a file that captions are read from is refused.
   */
  export(request: { format: ExportFormat; out: string; files?: string[]; overwrite?: boolean }): Promise<{
    items: number;
    /** `isReplaceable` marks the files that only lacked `overwrite`. */
    refused: (Problem & { isReplaceable?: true })[];
    /** What the user has to know to use the export. */
    notes?: string[];
    /** What `undo` knows it by, if it wrote any file. */
    batch?: string;
  }>;
}
