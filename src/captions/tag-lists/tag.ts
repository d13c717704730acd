/** One row of a tag list, or one keyword of a tree. */
export interface Tag {
  tag: string;
  count?: number;
  aliases: string[];
  category?: string;
  /** Where the list gives the category as a number, which each booru counts in its own way. */
  categoryNumber?: number;
  implies?: string[];
  /** What stands above it in a tree, from the top down. A heading keeps its brackets. */
  parents?: string[];
  /** Known, but no word to offer: a tagger's rating, or a row from a table of aliases or implications alone. */
  isRule?: boolean;
}

export interface TagReading {
  tags: Tag[];
  /** Each names its line. */
  faults: string[];
}

export interface TagList {
  path: string;
  tags: Tag[];
}

/** The rows of all lists. `flatMap` is slow on so many. */
export const rowsOfAll = (lists: TagList[]) => ([] as Tag[]).concat(...lists.map(({ tags }) => tags));

/** Lightroom's `[a mere heading]`, which it does not export as a keyword. */
export const isHeading = (name: string) => /^\[.+\]$/.test(name);
export const withoutBrackets = (name: string) => (isHeading(name) ? name.slice(1, -1) : name);

/** By number. WD14's taggers number theirs as Danbooru does. */
export const DANBOORU = ['general', 'artist', undefined, 'copyright', 'character', 'meta'];
export const E621 = [
  'general',
  'artist',
  'contributor',
  'copyright',
  'character',
  'species',
  'invalid',
  'meta',
  'lore',
];
