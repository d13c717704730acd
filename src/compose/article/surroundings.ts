import type { Document } from '../../captions/documents/document';
import { mentionsOf, refersElsewhere, withoutReferences } from './references';
import { type ArticleSentence, analyse, sentencesOf, termsIn, termsOf } from './text';

/** Text further from a figure than this many blocks is not read, so a book in one file costs no more than a page. */
const REACH = 30;

/** A sentence of the document, as it lies from one figure. */
export interface PlacedSentence extends ArticleSentence {
  kind: Document['blocks'][number]['kind'];
  /** In blocks: 0 for the ones on either side of the figure. */
  distance: number;
  mentions: boolean;
  /** Without those of its references to figures. */
  terms: Set<string>;
}

export interface FigureContext {
  sentences: PlacedSentence[];
  /** The terms of the title, and of the heading that the figure is under. */
  headed: Set<string>;
}

/** The sentences without headings, and without references to figures. */
export const proseOf = ({ sentences }: FigureContext): ArticleSentence[] =>
  sentences
    .filter(({ kind }) => kind !== 'heading')
    .map(({ text, block, tokens }) => ({ text: withoutReferences(text), block, tokens }));

export function surroundingsOf(document: Document, index: number): FigureContext {
  const { title = '', blocks, figures } = document;
  const figure = figures[index];
  const distanceOf = (block: number) =>
    block < figure.block ? figure.block - 1 - block : block - figure.block;
  const near = analyse(document, (block) => distanceOf(block) < REACH || figure.mentionedIn.includes(block));
  const mentions = new Set(mentionsOf(document, index, near));
  const heading = blocks.slice(0, figure.block).findLast(({ kind }) => kind === 'heading');
  return {
    sentences: near.map((sentence) => {
      const { text, block } = sentence;
      const tokens = refersElsewhere(text)
        ? sentencesOf(withoutReferences(text)).flatMap((part) => part.tokens)
        : sentence.tokens;
      return {
        text,
        block,
        tokens,
        kind: blocks[block].kind,
        distance: distanceOf(block),
        mentions: mentions.has(sentence),
        terms: new Set(termsIn([{ tokens }])),
      };
    }),
    headed: new Set([title, heading?.text ?? ''].flatMap(termsOf)),
  };
}
