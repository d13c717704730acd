import type { TermCount } from './engine';

/** About the items in a `directory`, less those in a subfolder that is a collection of its own. */
export interface Vocabulary {
  /** Every term that they have, the commonest first, even if it is unreviewed or never suggested. */
  vocabulary(directory: string): Promise<TermCount[]>;
  /** Those that have any of the terms. */
  holders(terms: string[], directory: string): Promise<string[]>;
  /** The names of the categories in the whole folder's tag lists. Undefined if it has no list. */
  tagCategories(): Promise<string[] | undefined>;
  /** The query that finds a term, whatever signs it holds. */
  queryFor(term: string): Promise<string>;
}
