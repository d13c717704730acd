/** The marks that the user gave to one page of results. */
export interface SearchRound {
  right: string[];
  wrong: string[];
}

/** Where a search starts, and the feedback so far. It needs at least one example, region or term. */
export interface Search {
  /** Items, or absolute paths of pictures from anywhere. */
  like?: string[];
  unlike?: string[];
  region?: { file: string; index: number };
  terms?: string[];
  rounds?: SearchRound[];
}

export interface LoggedSearch extends Search {
  id: string;
  /** In milliseconds. */
  time: number;
}

export interface Searching {
  /** Best first, without the examples and all that was judged. It reads the log and adds nothing to it. */
  search(
    search: Search,
    options: {
      top: number;
      within?: string;
      where?: string;
      /** For a search that stays open: an example that has gone is no error, while anything is left to start from. */
      dropsVanished?: boolean;
    },
  ): Promise<{ file: string; score: number }[]>;
  /** Stores a search under an id of the caller's making, in place of what that id had. One with no rounds is dropped. */
  logSearch(id: string, search: Search): Promise<void>;
  /** The searches made in this folder, the newest first. */
  searchLog(): Promise<LoggedSearch[]>;
  /** Forgets these searches, or all of this folder's. */
  clearSearchLog(ids?: string[]): Promise<void>;
}
