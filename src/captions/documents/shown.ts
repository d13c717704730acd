import { memoised, tally } from '../grouping';
import { sentenceTerms } from '../text/sentence-terms';
import { isPlaceholder, isStemOf } from './alt-faults';
import type { Document, DocumentFigure } from './document';
import { checkedFigures, readPlaced } from './read';

/** What a document says of a picture. */
export interface Shown {
  /** As the document spells it. */
  image: string;
  sentences: string[];
  /** The commonest words of the text around it. */
  words: string[];
  /** Set for a picture that is no part of the article, such as a logo in its navigation. */
  isAside?: true;
  /** Set where its alt text is at fault. */
  faulty?: Pick<DocumentFigure, 'line' | 'alt' | 'fault'>;
}

/** Each is a link in the graph, so a long page must not outweigh a picture's other attributes. */
const MOST_WORDS = 16;

const saysSomething = (sentence: string, image: string) =>
  !isPlaceholder(sentence, image) && !isStemOf(image, sentence);

function wordsAround(
  { title, blocks }: Omit<Document, 'figures'>,
  { block, mentionedIn }: DocumentFigure,
  termsOf: (text: string) => string[],
): string[] {
  let heading = block - 1;
  while (heading >= 0 && blocks[heading].kind !== 'heading') heading--;
  // A heading after the picture starts another subject.
  const next = blocks[block]?.kind === 'heading' ? [] : [block];
  const near = [...new Set([heading, ...mentionedIn, block - 1, ...next])].map((at) => blocks[at]?.text);
  // The title and the heading count twice, and come first in a tie.
  const texts = [blocks[heading]?.text, title, title, ...near];
  return [...tally(texts.flatMap((text) => termsOf(text ?? '')))]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_WORDS)
    .map(([term]) => term);
}

/** A decorative picture is shown, but the document says nothing of it. */
export function picturesShown(path: string, text: string): Shown[] {
  const document = readPlaced(path, text);
  const termsOf = memoised(sentenceTerms);
  return checkedFigures(text, document.figures).map((figure, index) => {
    const { image, alt, caption, line, fault } = figure;
    const { title, isAside } = document.figures[index];
    const faulty = fault && { faulty: { line, alt, fault } };
    if (isAside) return { image, sentences: [], words: [], isAside, ...faulty };
    const sentences = [...new Set([alt, caption, title])].flatMap((sentence) =>
      sentence && saysSomething(sentence, image) ? sentence : [],
    );
    const isDecorative = alt === '' && sentences.length === 0;
    return { image, sentences, words: isDecorative ? [] : wordsAround(document, figure, termsOf), ...faulty };
  });
}
