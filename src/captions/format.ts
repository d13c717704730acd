import type { KeywordEdit } from '../protocol/editing';
import type { Caption } from './caption';
import type { Span } from './splice';
import type { TagHabits } from './tag-lists/habits';
import type { TagRules } from './tag-lists/rules';
import type { Cursor } from './text/cursor';
import type { CaptionStyle } from './text/style';
import type { PhotoFields } from './xmp/fields';

export type WantedCaption = Partial<Pick<Caption, 'keywords' | 'sentences'>>;

/** The folder's tag lists, as an edit applies them. */
export interface TagVocabulary {
  rules: TagRules;
  /** How the folder spells its tags, for a caption that does not show it. */
  habits?: TagHabits;
  /** Whether the edit also turns underscores into spaces. */
  spaces?: boolean;
  /** The keywords in all of a row's cells, which need not be implied again. */
  elsewhere?: string[];
}

/** An edit of one caption, whose language is already settled. The steps that apply tag lists need `lists`. */
export interface CaptionEdit extends Omit<KeywordEdit, 'language'> {
  lists?: TagVocabulary;
  /** What an earlier part of the same edit removed, which the lists must not bring back. */
  barred?: Pick<KeywordEdit, 'remove' | 'removeMatching'>;
}

/** One item's caption in a file. A table has one for each name, however many lines that takes. */
export interface CaptionRow {
  /** The media file as a table spells it. In a sidecar, ''. */
  name: string;
  caption: Caption;
}

export interface Reading {
  rows: CaptionRow[];
  /** Lines that could not be read, each as a sentence with its number. The other lines still count. */
  faults?: string[];
  /** The file has no place for keywords, as in COCO, so they need a sidecar. */
  sentencesOnly?: boolean;
  /** The pictures that a table names as a trainer's inputs, such as control pictures and masks. They are no items. */
  controls?: string[];
}

export interface EditContext {
  /** What a new caption, or one with a single keyword, follows. */
  style: CaptionStyle;
  /** For XMP: the fields inside the picture, which serve where the sidecar lacks them. */
  embedded?: PhotoFields;
  /** For XMP: the sidecar's name, which tells the programs that it is for. */
  path?: string;
}

export interface Edited {
  /** '' if the file should be removed, which only a text sidecar ever is. */
  text: string;
  /** What each row that changed reads as now. */
  changed: Map<string, Caption>;
  /** The rows left as they were, each with the reason. */
  refused: Map<string, string>;
}

/** The edit of a file that holds one caption. `rewrite` gives undefined for no change, and throws to refuse. */
export function editOnlyCaption(
  text: string,
  rewrite: () => { text: string; caption: Caption } | undefined,
): Edited {
  try {
    const result = rewrite();
    const changed = new Map(result && [['', result.caption]]);
    return { text: result?.text ?? text, changed, refused: new Map() };
  } catch (error) {
    return { text, changed: new Map(), refused: new Map([['', (error as Error).message]]) };
  }
}

/** Where a keyword stands in a file's text. */
export interface Mention extends Span {
  name: string;
  keyword: string;
}

/** One kind of caption file. A change touches only the text that it concerns. */
export interface Format {
  kind: 'text' | 'json' | 'xmp' | 'table' | 'document';
  maxBytes: number;
  /** Undefined if the text holds no captions. Throws a plain message if it should, but is damaged. */
  read(text: string, embedded?: PhotoFields): Reading | undefined;
  /** Edits by row name. A table gains a row for a name that it lacks, and an empty text becomes a new file. */
  edit(text: string, edits: Map<string, CaptionEdit[]>, context: EditContext): Edited;
  /**
   * Where the cursor is in a caption, with `start` and `end` in the file's text. `escape` spells a keyword
   * for that place, or gives undefined where it cannot stand. It copes with a line that is being typed.
   */
  cursor(
    text: string,
    offset: number,
    style: CaptionStyle,
  ): (Cursor & { name: string; escape(keyword: string): string | undefined }) | undefined;
  mentions(text: string): Mention[];
  /** For a table: the same format for the versions of one file, which parses only what differs from the last. */
  following?(): Format;
  /** For a table: gives rows other names, when their media files have moved. */
  renameRows?(text: string, names: Map<string, string>): string;
  /** For a table: takes out the rows of media files that have left. */
  removeRows?(text: string, names: Set<string>): string;
}
