/**
 * A folder's attributes are `terms`, one for each language (`en`, `de`), `text` (the words of documents and
 * subtitles), and the senses `looks`, `motion`, `sound` and `topic`. Those of records are their fields.
 */
export interface AttributeSummary {
  name: string;
  /** Words are named by a `term`. A value of any other kind is named by the `file` that has it. */
  kind: 'terms' | 'language' | 'text' | 'sense';
  /** How many items have a value. */
  items: number;
}

/** A term of an attribute, or an item's own values of it. */
export type Value = { attribute: string } & ({ term: string } | { file: string });

/** A `term` with the number of items that have it, or the `file` whose sound, motion or look is meant. */
export type Counterpart = { score: number } & (
  | { term: string; count: number; file?: undefined }
  | { file: string; term?: undefined; count?: undefined }
);

export interface Across {
  /** Those that some item has. */
  attributes(within?: string): Promise<AttributeSummary[]>;
  /**
   * What goes with a value, among the values of the attribute `to`, best first: a term's sounds, a motion's
   * terms, a clip's likely sound, a word in the other language. Rejects what the collection does not have.
   */
  goesWith(from: Value, to: string, options?: { top?: number; within?: string }): Promise<Counterpart[]>;
}
