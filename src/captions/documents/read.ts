import type { Document } from '../document';
import { readHtml } from './html';
import { MAX_DOCUMENT_SIZE, syntaxOf } from './kinds';
import { readMarkdown } from './markdown';
import { Outline } from './outline';
import { inHtml, inMarkdownElement, type PlacedFigure } from './slot';

export function readPlaced(
  path: string,
  text: string,
): Omit<Document, 'figures'> & { figures: PlacedFigure[] } {
  if (text.length > MAX_DOCUMENT_SIZE)
    throw new Error(
      `${path} is too long: a document may have ${MAX_DOCUMENT_SIZE.toLocaleString('en')} characters.`,
    );
  const syntax = syntaxOf(path);
  const outline = new Outline(text, syntax === 'html' ? inHtml : inMarkdownElement);
  if (syntax === 'html') readHtml(outline, text, 0);
  else readMarkdown(outline, syntax === 'mdx');
  return outline.finish();
}

export function readDocument(path: string, text: string): Document {
  const { figures, ...rest } = readPlaced(path, text);
  return { ...rest, figures: figures.map(({ slots: _, title: __, ...figure }) => figure) };
}
