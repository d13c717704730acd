import { checkMemory, MAX_NESTING, overLimit } from '../limits';
import { parsedInTime } from '../time-limit';
import { altFaultOf } from './alt-faults';
import type { Document, DocumentFigure } from './document';
import { readHtml } from './html';
import { syntaxOf } from './kinds';
import { readMarkdown } from './markdown';
import { Outline } from './outline';
import { inHtml, inMarkdownElement, type PlacedFigure } from './slot';

/** Finding pictures takes a parser, and Markdown's needs about this much memory for each character. */
const MAX_PARSED_LENGTH = 5_000_000;
const BYTES_A_CHARACTER = 150;
/** Quotations and lists within each other, on one line. */
const TOO_DEEP = new RegExp(String.raw`^(?:[ \t]*(?:>|(?:[-*+]|\d+[.)]) )){${MAX_NESTING + 1}}`, 'm');

function outlineOf(path: string, text: string) {
  const syntax = syntaxOf(path);
  const outline = new Outline(text, syntax === 'html' ? inHtml : inMarkdownElement);
  if (syntax === 'html') readHtml(outline, text, 0);
  else readMarkdown(outline, syntax === 'mdx');
  return outline.finish();
}

export function readPlaced(path: string, text: string) {
  if (text.length > MAX_PARSED_LENGTH)
    throw overLimit('It is too long to be searched for pictures: it has', MAX_PARSED_LENGTH, 'characters');
  checkMemory(BYTES_A_CHARACTER * text.length);
  const tooDeep = () => overLimit('The document nests', MAX_NESTING, 'levels');
  if (syntaxOf(path) !== 'html' && TOO_DEEP.test(text)) throw tooDeep();
  try {
    return parsedInTime(text, () => outlineOf(path, text));
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error;
  }
}

/** The figures without what only the parsers need, and each with its line and the fault of its alt text. */
export function checkedFigures(text: string, figures: PlacedFigure[]): DocumentFigure[] {
  const breaks = /\r\n?|\n/g;
  let [line, next] = [1, breaks.exec(text)];
  return figures.map((figure) => {
    const { image, start, end, alt, caption, block, mentionedIn } = figure;
    for (; next && next.index < start; next = breaks.exec(text)) line++;
    const fault = altFaultOf(figure);
    const said = { ...(alt !== undefined && { alt }), caption, ...(fault && { fault }) };
    return { image, start, end, line, ...said, block, mentionedIn };
  });
}

export function readDocument(path: string, text: string): Document {
  const { figures, ...rest } = readPlaced(path, text);
  return { ...rest, figures: checkedFigures(text, figures) };
}
