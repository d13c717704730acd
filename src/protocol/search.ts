import type { Status } from './engine';
import { counted } from './wording';

/** The marks that the user gave to one page of results. */
export interface SearchRound {
  right: string[];
  wrong: string[];
}

/** Where a search starts, and the feedback so far. It needs a text, or at least one example, region or term. */
export interface Search {
  /** Plain words, such as "dogs in snow". They are sought by meaning, and in captions and file names. */
  text?: string;
  /** Items, or absolute paths of pictures from anywhere. */
  like?: string[];
  unlike?: string[];
  region?: { file: string; index: number };
  /** One that no caption has is searched as text. */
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

/** More than the model reads, so that a text that was pasted by mistake is refused with no model too. */
const MAX_TEXT_LENGTH = 1000;

export function checkText(text: string): void {
  if (!text.trim())
    throw new Error('There are no words to search for. Say what to find, as in “dogs in snow”.');
  if (text.length > MAX_TEXT_LENGTH)
    throw new Error(
      `The text has more than the limit of ${counted(MAX_TEXT_LENGTH, 'character')}. Say it in one sentence.`,
    );
}

/** Where pictures and clips cannot be searched by meaning, says so, and what would find more. */
export function limitOfTextSearch({ media, features, meanings }: Status): string | undefined {
  if (!media.includes('picture') && !media.includes('clip')) return undefined;
  const onlyWords = 'Only the words of captions and file names are searched.';
  if (features === 'imported') return `${onlyWords} Imported vectors cannot be compared with words.`;
  if (!meanings) return `${onlyWords} The preset “default” also finds pictures by what they show.`;
  const { lack } = meanings;
  if (!lack) return undefined;
  return lack.state === 'absent'
    ? `${onlyWords} Download the word model to find pictures by what they show.`
    : `${onlyWords} The word model would find pictures by what they show. ${lack.message}`;
}
