/** Text that was typed in a page and is not in a caption yet. */

/** What a box's text is for. */
export interface DraftPlace {
  /** A `rename` gives `keyword` another name. `search` and `term` are the boxes that start a view off. */
  field: 'keywords' | 'sentences' | 'rename' | 'search' | 'term';
  /** One item, a group, or none where the text is about the whole collection. */
  files: string[];
  language?: string;
  keyword?: string;
}

export interface Draft extends DraftPlace {
  id: string;
  text: string;
  /** What the box held before the typing. A draft never silently replaces sentences that came later. */
  base?: string;
  /** Why the text could not be saved. */
  refusal?: string;
}

/** A group may name 100,000 items, so `files` travels only when it is new. */
export type DraftUpdate = Omit<Draft, 'files'> & Partial<Draft>;

export interface DraftHost {
  drafts(folder: string): Promise<Draft[]>;
  keepDraft(folder: string, draft: DraftUpdate): Promise<void>;
  dropDraft(folder: string, id: string): Promise<void>;
}
