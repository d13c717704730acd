/** A document as plain text, without markup, code, or its figures' own words. */
export interface Document {
  title?: string;
  blocks: { kind: 'heading' | 'paragraph' | 'item'; text: string }[];
  figures: DocumentFigure[];
}

export interface DocumentFigure {
  /** As the document spells it. */
  image: string;
  /** How many blocks come before it. */
  block: number;
  start: number;
  end: number;
  /** Absent if it has none. HTML's `alt=""` is '', which means decorative. */
  alt?: string;
  /** Its `figcaption`, or else its title. */
  caption?: string;
  /** The blocks that link to it, as "see the figure" does. */
  mentionedIn: number[];
}
