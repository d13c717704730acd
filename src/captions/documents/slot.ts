import type { Node } from 'mdast';
import type { Span } from '../splice';
import type { DocumentFigure } from './document';

/** `base` is where the text that was parsed starts in the document. */
export const spanOf = ({ position }: Pick<Node, 'position'>, base: number): Span => ({
  start: base + (position?.start.offset ?? 0),
  end: base + (position?.end.offset ?? 0),
});

/** Where a sentence goes: it takes the place of the span, between `before` and `after`. */
export interface TextSlot extends Span {
  before?: string;
  after?: string;
  escape(sentence: string): string;
}

/** A slot is absent where a program computes the text. */
export interface PlacedFigure extends DocumentFigure {
  title?: string;
  slots: { alt?: TextSlot; title?: TextSlot; figcaption?: TextSlot };
}

export const oneLine = (text: string) => text.replace(/[ \t\r\n\f]+/g, ' ').trim();

const NAMED: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const entity = (character: string) => NAMED[character] ?? `&#${character.charCodeAt(0)};`;

/** Braces would start an expression in MDX, or a template in most site generators. */
export const inHtml = (text: string) => text.replace(/[&<>{}]/g, entity);

/** A bar would end the cell of a Markdown table. */
export const inAttribute = (quote: string) => (text: string) =>
  inHtml(text).replaceAll(quote, entity).replaceAll('|', entity);

/** Entities read the same whether or not a renderer takes an element's content for Markdown. */
export const inMarkdownElement = (text: string) =>
  inHtml(text).replace(/[\\`*_[\]|~$]|^[#+-]|(?<=^\d+)[.)]/g, entity);

export const inLabel = (text: string) =>
  text.replace(/&(?=#?\w+;)|</g, entity).replace(/[\\`*_[\]|~${}]/g, '\\$&');

export const inTitle = (closing: string) => (text: string) =>
  text
    .replace(/&(?=#?\w+;)|[<|{`]/g, entity)
    .replaceAll('\\', '\\\\')
    .replace(closing === ')' ? /[()]/g : new RegExp(closing, 'g'), entity);
