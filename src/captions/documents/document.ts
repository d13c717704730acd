import type { Figure } from '../../protocol/sentences';

/** A document as plain text, without markup, code, or its figures' own words. */
export interface Document {
  title?: string;
  blocks: { kind: 'heading' | 'paragraph' | 'item'; text: string }[];
  figures: DocumentFigure[];
}

export interface DocumentFigure extends Omit<Figure, 'file'> {
  /** How many blocks come before it. */
  block: number;
  /** The blocks that link to it, as "see the figure" does. */
  mentionedIn: number[];
}
