import type { Document } from '../../captions/documents/document';
import { type ArticleSentence, analyse, sentencesOf, termsIn, termsOf } from './text';

const LABEL = String.raw`(?:\[link\]|\b(?:fig(?:ure)?s?|table|plate|exhibit|abb(?:ildung)?)\.?\s*\d[\d.\-–]*[a-z]?\b)`;
const POINTER = String.raw`(?:see\s+)?(?:the\s+)?(?:(?:figure|picture|photo|image)\s+)?(?:above|below)|see\s[^()]*`;

/** "(Figure 3)" or "(see below)", which a sentence can do without. Unresolved links may leave just "()". */
const ASIDE = new RegExp(String.raw`\s?\((?:[^()]{0,40}${LABEL}[^()]{0,40}|${POINTER}|\s*)\)`, 'giu');
/** "As Figure 3 shows, ", or ", as shown in Figure 3" at the end. */
const CLAUSE = new RegExp(
  String.raw`^As (?:(?:shown|seen|illustrated) in ${LABEL}|${LABEL} (?:shows|illustrates)), |,? as (?:shown|seen|illustrated) in ${LABEL}(?=\.$)`,
  'giu',
);
/** "The poster above" is not above its own caption. */
const PLACED =
  /\b([Tt]he (?:\p{L}+ ){0,2}(?:figure|picture|photo|photograph|image|map|poster|painting|portrait|cartoon|chart|graph|diagram|illustration|drawing)) (?:above|below)\b(?! (?:the|an?|it|its|his|her|their)\b)/gu;
const ANY_LABEL = new RegExp(LABEL, 'iu');

export const withoutReferences = (text: string) =>
  text.replace(ASIDE, '').replace(CLAUSE, '').replace(PLACED, '$1');

export const refersElsewhere = (text: string) => ANY_LABEL.test(text) || withoutReferences(text) !== text;

/** The sentences that refer to a figure. The references in a block are taken to be in the figures' order. */
function mentionsOf({ figures }: Document, index: number, sentences: ArticleSentence[]): ArticleSentence[] {
  const figure = figures[index];
  return figure.mentionedIn.flatMap((block) => {
    const all = sentences.filter((sentence) => sentence.block === block);
    const referring = all.filter(({ text }) => refersElsewhere(text));
    const mentioned = figures.filter(({ mentionedIn }) => mentionedIn.includes(block));
    if (referring.length === mentioned.length) return [referring[mentioned.indexOf(figure)]];
    return referring.length > 0 ? referring : all;
  });
}

/** Text further from a figure than this many blocks is not read, so a book in one file costs no more than a page. */
const REACH = 30;

/** A sentence of the document, with its position relative to one figure. */
export interface PlacedSentence extends ArticleSentence {
  kind: Document['blocks'][number]['kind'];
  /** In blocks: 0 for the ones on either side of the figure. */
  distance: number;
  mentions: boolean;
  /** Its terms, without those in its references to figures. */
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

export function figureContextOf(document: Document, index: number): FigureContext {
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
