import type { EditResult, Move, Selection } from './editing';
import type { Suggestion } from './engine';

export type SortOrder = 'name' | 'date' | 'keywords' | { like: string } | { text: string };

export interface Listing {
  files: string[];
  /** Of those files. */
  captioned: number;
  unreviewed: number;
}

export interface GroupKeywords {
  /** The commonest first. A keyword is shared if its count is the size of the group. */
  keywords: { term: string; count: number }[];
  /** Terms that suit the whole group and that not all of it has. */
  suggestions: Suggestion[];
}

/** What a gallery, and captioning one picture after another, need of the engine. */
export interface Workbench {
  /** By name and keyword count rising, by date newest first, by likeness or text best first; `reverse` turns it. */
  list(options?: Selection & { sort?: SortOrder; reverse?: boolean }): Promise<Listing>;
  group(files: string[], top: number): Promise<GroupKeywords>;
  /** Asks for items to be reviewed. Their captions still serve as evidence. */
  markUnreviewed(files: string[]): Promise<void>;
  /**
   * Moves items with their sidecars to a directory (absolute) or to the trash, as one batch that `undo` takes
   * back. Nothing is overwritten. An item with an `unsaved` caption file is refused. `joining` is the latest batch,
   * if the two are one action.
   */
  relocate(
    files: string[],
    to: { directory: string } | 'trash',
    unsaved?: string[],
    joining?: string,
  ): Promise<{ moves: Move[] } & Pick<EditResult, 'refused' | 'batch'>>;
  /** How many of CLIP's 75 tokens a caption takes, as a trainer would read it. */
  countTokens(text: string): Promise<number>;
}
