import type { FileEdits } from './editing';

/** A sentence to edit before it is saved. */
export interface Proposal {
  text: string;
  /** What it was taken or composed from: captions of other items, or sentences of the document. */
  sources: { file: string; text: string }[];
  /** From 0 to 1: the chance that nothing in it is false of the picture. Absent for a document's own sentence. */
  confidence?: number;
  /** Of one of the built-in model's paragraphs, the same for its first sentence alone. */
  firstConfidence?: number;
  /** What wrote it: the built-in model or the caption server. Absent where it was taken from its sources. */
  writer?: 'model' | 'server';
}

/** One that was checked against the picture. What a model wrote has no sources. */
export type CheckedProposal = Proposal & { confidence: number };

/** From this confidence on, a batch writes a caption, which it marks as unreviewed. */
export const SURE_ENOUGH_TO_WRITE = 0.25;

/** A paragraph is held to its first sentence, since every further one lowers its confidence and no long one would pass. */
export const isSureEnough = (
  { confidence = 1, firstConfidence = confidence }: Pick<Proposal, 'confidence' | 'firstConfidence'>,
  least: number,
) => firstConfidence >= least;

/** What the user asks of a caption. Whatever is absent follows the collection's own captions. */
export interface WritingWishes {
  /** `short` is one sentence, `long` is a paragraph, and a number is about so many words. */
  length?: 'short' | 'long' | number;
  /** Added to what the model is asked, such as "Mention the lighting." */
  instruction?: string;
}

/** A length as the user has typed it, if it is one. */
export function lengthNamed(typed: string): WritingWishes['length'] {
  if (typed === 'short' || typed === 'long') return typed;
  return /^[1-9]\d{0,2}$/.test(typed) ? Number(typed) : undefined;
}

/** What a call that writes sentences tells its `onProgress`. */
export type WritingProgress =
  /** The text so far, which has not been checked yet. */
  | { draft: string }
  /** A sentence for the user: why there is no candidate, or why the writing model was not used. */
  | { remark: string };

/** Captions written from the picture, in the collection's style. */
export interface Describing {
  /**
   * Different whole captions, best first, each beginning with what is `typed`. Drafts, and the reason where there is
   * no candidate, go to `onProgress`. It rejects if the caption server fails.
   */
  describe(
    file: string,
    top: number,
    options?: WritingWishes & { typed?: string },
  ): Promise<CheckedProposal[]>;
}

export interface BatchWishes extends WritingWishes {
  top?: number;
  /**
   * Also works out the edit that saves the best caption. Only an item that `isNamed` may have a caption already. That
   * is finished if it was cut off, and otherwise added to, unless it is to be replaced.
   */
  save?: { minConfidence?: number; isNamed?: boolean; replaces?: boolean };
}

export interface BatchAnswer {
  proposals: CheckedProposal[];
  /** Why there is none, or why the writing model was not used. */
  remark?: string;
  /** Whether an earlier batch wrote it. */
  isCached?: boolean;
}

export interface BatchDescription extends BatchAnswer {
  file: string;
  /** For `edit`, with `suggested`. Absent too where the best is not sure enough, or the item says that already. */
  edit?: FileEdits;
  /** Why the best has no place in the item's caption. */
  refusal?: string;
  /** How the model or the server failed on this item. */
  failure?: string;
  /** `problems` says why. */
  isUnreadable?: boolean;
  isByServer?: boolean;
}

export interface DescribingBatches {
  /** As `describe`, but a model's answer is cached, and it rejects only where other items would fail too. */
  describeInBatch(file: string, wishes?: BatchWishes): Promise<BatchDescription>;
}

/** A picture in a Markdown, MDX or HTML document. */
export interface Figure {
  /** As the document spells it. */
  image: string;
  /** The item, unless the picture is remote or missing. */
  file?: string;
  /** Its span in the document's text. */
  start: number;
  end: number;
  /** Where it starts, from 1. */
  line: number;
  /** Absent if it has none. HTML's `alt=""` is '', which means decorative. */
  alt?: string;
  /** Its `figcaption`, or else its title. */
  caption?: string;
  /** Why it needs alt text. */
  fault?: AltFault;
}

/** In an `unnamed link`, a picture without alt text is all that a link or button shows. */
export type AltFault = 'missing' | 'placeholder' | 'unnamed link';

export type Purpose = 'alt' | 'caption';

/** The published ways to caption a picture in an article. */
export type ArticleModel = 'overlap' | 'cosine' | 'kl' | 'words' | 'phrases';

/** `text` stands in for the saved document at `path`. */
export interface Documents {
  figures(path: string, text?: string): Promise<Figure[]>;
  /** The smallest change to the text that gives a figure this alt text or caption, escaped for its place. */
  fillFigure(
    path: string,
    text: string,
    index: number,
    purpose: Purpose,
    sentence: string,
  ): Promise<{ start: number; end: number; text: string }>;
}

export interface DescribingFigures {
  /**
   * The text that is to be written is hidden from it. Alt text is written from the picture, as by `describe`, and
   * never repeats the text nearby. A caption comes from the document's sentences, and ignores the wishes and `typed`.
   */
  describeFigure(
    path: string,
    index: number,
    options: WritingWishes & {
      purpose: Purpose;
      top: number;
      text?: string;
      typed?: string;
      model?: ArticleModel;
    },
  ): Promise<Proposal[]>;
}
