/** The places in a picture's markup that take a sentence, and how it is escaped there. */

import type { Node } from 'mdast';
import type { Span } from '../splice';
import type { DocumentFigure } from './document';

/** The span takes in the name. There is no value where a program computes it. */
export interface HtmlAttribute extends Span {
  value?: string;
}

/** A start tag of HTML or JSX, or a piece of Markdown that stands for one. */
export interface HtmlTag extends Span {
  name: string;
  attributes?: Map<string, HtmlAttribute>;
}

export const attributeOf = (tag: HtmlTag, name: string) => tag.attributes?.get(name)?.value;

/** `Image` and `Picture` are the components of Next, Astro and Docusaurus. */
const PICTURE_TAGS = new Set(['img', 'image', 'picture']);
/** Pictures that load late have a placeholder in `src`. */
const SOURCES = ['data-src', 'src', 'img'];

function slotOf(source: string, tag: HtmlTag, name: string, newAt: number): TextSlot | undefined {
  const attribute = tag.attributes?.get(name);
  const quoted = { after: '"', escape: inAttribute('"') };
  if (!attribute) return { start: newAt, end: newAt, before: ` ${name}="`, ...quoted };
  if (attribute.value === undefined) return undefined;
  const { start, end } = attribute;
  const opening = /^[^=]+=[\s>]*?(["'])/.exec(source.slice(start, end));
  return opening && source[end - 1] === opening[1]
    ? { start: start + opening[0].length, end: end - 1, escape: inAttribute(opening[1]) }
    : { start, end, before: `${name}="`, ...quoted };
}

export type PictureTag = Omit<PlacedFigure, 'block' | 'mentionedIn' | 'caption'>;

/** What JSX's `{...props}` is called among a tag's attributes. */
export const SPREAD = '...';
/** These give an element a name, or may: ARIA's, and the bindings of Vue, Angular, Svelte and Thymeleaf. */
const NAMING = /^(?:aria-label(?:ledby)?|.*:alt|\[(?:attr\.)?alt\]|\{alt\}|\{?\.\.\..*)$/;

export const isNamed = ({ attributes }: HtmlTag) =>
  [...(attributes ?? [])].some(([name, { value }]) => NAMING.test(name) && (value !== '' || name[0] === '{'));

export const isHidden = (tag: HtmlTag) =>
  tag.attributes?.has('aria-hidden') === true && attributeOf(tag, 'aria-hidden') !== 'false';

export function pictureOf(source: string, tag: HtmlTag): PictureTag | undefined {
  if (!PICTURE_TAGS.has(tag.name)) return undefined;
  const address = SOURCES.map((name) => tag.attributes?.get(name)).find((each) => each?.value);
  if (!address?.value) return undefined;
  const alt = tag.attributes?.get('alt');
  const isDecorative = /^(?:presentation|none)$/i.test(attributeOf(tag, 'role') ?? '') || isHidden(tag);
  return {
    image: address.value,
    start: tag.start,
    end: tag.end,
    // What a program computes is not missing, and is left alone as a decorative picture is.
    ...((alt || isDecorative) && { alt: oneLine(alt?.value ?? '') }),
    isExempt:
      isNamed(tag) || (alt !== undefined && alt.value === undefined) || (isDecorative && !!alt?.value),
    title: oneLine(attributeOf(tag, 'title') ?? '') || undefined,
    slots: { alt: slotOf(source, tag, 'alt', address.end), title: slotOf(source, tag, 'title', address.end) },
  };
}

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
export interface PlacedFigure extends Omit<DocumentFigure, 'line' | 'fault'> {
  title?: string;
  isMarkdown?: boolean;
  /** Whether its alt text does not matter: a program or ARIA names it, or screen readers pass it over. */
  isExempt?: boolean;
  /** Whether it is in the page's navigation, its footer or a button, and so no part of the article. */
  isAside?: boolean;
  /** The link or button that it is in, and whether anything there gives a screen reader a name for it. */
  link?: { hasName: boolean };
  slots: { alt?: TextSlot; title?: TextSlot; figcaption?: TextSlot };
}

export const oneLine = (text: string) => text.replace(/[ \t\r\n\f]+/g, ' ').trim();

const NAMED: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const entity = (character: string) => NAMED[character] ?? `&#${character.charCodeAt(0)};`;

/** Braces would start an expression in MDX, or a template in most site generators. */
export const inHtml = (text: string) => text.replace(/[&<>{}]/g, entity);

/** A bar would end the cell of a Markdown table. A backtick, even after a backslash, pairs with an earlier one. */
export const inAttribute = (quote: string) => (text: string) =>
  inHtml(text).replaceAll(quote, entity).replace(/[|`]/g, entity);

/** Entities read the same whether or not a renderer takes an element's content for Markdown. */
export const inMarkdownElement = (text: string) =>
  inHtml(text).replace(/[\\`*_[\]|~$]|^[#+:=-]|(?<=^\d+)[.)]/g, entity);

/** A site's generator would run `\{%` in spite of the backslash. */
export const inLabel = (text: string) =>
  text.replace(/&(?=#?\w+;)|[<`{]/g, entity).replace(/[\\*_[\]|~$}]|^\^/g, '\\$&');

export const inTitle = (closing: string) => (text: string) =>
  text
    .replace(/&(?=#?\w+;)|[<|{`]/g, entity)
    .replaceAll('\\', '\\\\')
    .replace(closing === ')' ? /[()]/g : new RegExp(closing, 'g'), entity);
