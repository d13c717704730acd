import type { Span } from '../splice';
import type { Document } from './document';
import {
  attributeOf,
  type HtmlTag,
  isHidden,
  isNamed,
  oneLine,
  type PictureTag,
  type PlacedFigure,
  pictureOf,
  type TextSlot,
} from './slot';

const names = (list: string) => new Set(list.split(' '));
/** Readers see no picture in these. */
const UNSEEN = names('script style pre template noscript svg textarea select iframe');
const UNREAD = new Set([...UNSEEN, ...names('nav footer button')]);
/** The name of the element that stands for a link in Markdown's own syntax. */
export const MARKDOWN_LINK = '[]';
const EMPTY = names('area base br col embed hr img input link meta source track wbr');
const ITEMS = names('li dt dd td th');
const HEADINGS = names('h1 h2 h3 h4 h5 h6');
export const BLOCKS = new Set([
  ...names('address article aside blockquote body caption center details div dl figcaption figure footer'),
  ...names('form head header hr html main nav ol p pre script section style summary table title tr ul'),
  ...ITEMS,
  ...HEADINGS,
]);
/** Browsers stop nesting here too. */
const MAX_DEPTH = 512;

/** A `figure` element, with its pictures and its `figcaption`. */
interface FigureElement {
  figures: PlacedFigure[];
  caption: string;
  slot?: TextSlot;
}

interface Element {
  tag: HtmlTag;
  unread: boolean;
  unseen?: boolean;
  /** From screen readers. */
  hidden?: boolean;
  link?: PlacedFigure['link'];
  kind: Document['blocks'][number]['kind'];
  frame?: FigureElement;
  inCaption: boolean;
}

/** Gathers a document's text and figures from the tags and text that a parser meets, in any syntax. */
export class Outline {
  title?: string;
  private readonly blocks: Document['blocks'] = [];
  private readonly figures: PlacedFigure[] = [];
  private readonly open: Element[] = [
    { tag: { name: '', start: 0, end: 0 }, unread: false, kind: 'paragraph', inCaption: false },
  ];
  private readonly targets = new Map<string, PlacedFigure[]>();
  private readonly links: { target: string; block: number }[] = [];
  private pending = '';
  private hasPending = false;

  constructor(
    readonly source: string,
    private readonly escapeCaption: TextSlot['escape'],
  ) {}

  /** Whether kramdown's `markdown` attribute makes Markdown of what comes now. */
  get takesMarkdown(): boolean {
    const { tag, unread } = this.current;
    return !unread && (attributeOf(tag, 'markdown') ?? '0') !== '0';
  }

  enter(tag: HtmlTag): void {
    const { name } = tag;
    if (BLOCKS.has(name)) this.endBlock();
    if (name === 'br') this.text(' ');
    const picture = pictureOf(this.source, tag);
    if (picture) this.show(picture, attributeOf(tag, 'id'));
    const target = name === 'a' && attributeOf(tag, 'href');
    if (target) this.link(target);
    if (isNamed(tag)) this.nameLink();
    if (picture || EMPTY.has(name) || this.open.length > MAX_DEPTH) return;
    const { unread, unseen, hidden, link, kind, frame, inCaption } = this.current;
    const isLink = target || name === 'button' || name === MARKDOWN_LINK;
    this.open.push({
      tag,
      unseen: unseen || UNSEEN.has(name),
      hidden: hidden || isHidden(tag),
      link: isLink ? { hasName: isNamed(tag) || !!attributeOf(tag, 'title') } : link,
      unread: unread || UNREAD.has(name) || attributeOf(tag, 'role') === 'navigation',
      kind: HEADINGS.has(name) ? 'heading' : ITEMS.has(name) ? 'item' : kind,
      frame: name === 'figure' ? { figures: [], caption: '' } : frame,
      inCaption: name === 'figcaption' || (inCaption && name !== 'figure'),
    });
  }

  /** Ends an element, and those left open inside it. `at` is where its end tag starts, if it has one. */
  leave(name: string, at?: number): void {
    const index = this.open.findLastIndex(({ tag }) => tag.name === name);
    while (index > 0 && this.open.length > index) this.close(this.open.length === index + 1 ? at : undefined);
  }

  text(text: string): void {
    const { unread, frame, inCaption } = this.current;
    if (text.trim() !== '') this.nameLink();
    if (unread) return;
    if (frame && inCaption) frame.caption += text;
    else {
      this.pending += text;
      this.hasPending ||= text.trim() !== '';
    }
  }

  /** Notes that a screen reader has something to say for the link that is open, if one is. */
  nameLink(): void {
    const { link } = this.current;
    if (link) link.hasName = true;
  }

  show(picture: PictureTag, id?: string): void {
    const { unread, unseen, hidden, link, frame, inCaption } = this.current;
    if (unseen) return;
    if (picture.alt || picture.isExempt) this.nameLink();
    const block = this.blocks.length + Number(this.hasPending);
    const place = { isExempt: picture.isExempt || hidden, isAside: unread, link };
    const figure = { ...picture, ...place, caption: picture.title, block, mentionedIn: [] };
    this.figures.push(figure);
    if (!inCaption) frame?.figures.push(figure);
    if (id) this.targets.set(`#${id}`, [figure]);
    this.targets.set(picture.image, [figure]);
  }

  link(target: string): void {
    const { unread, inCaption } = this.current;
    if (!unread && !inCaption) this.links.push({ target, block: this.blocks.length });
  }

  endBlock(): void {
    const { tag, kind, inCaption } = this.current;
    if (inCaption) this.text(' ');
    const text = oneLine(this.pending);
    if (text && (tag.name === 'title' || tag.name === 'h1')) this.title ??= text;
    if (text && tag.name !== 'title') this.blocks.push({ kind, text });
    else while (this.links.at(-1)?.block === this.blocks.length) this.links.pop();
    this.pending = '';
    this.hasPending = false;
  }

  finish(): Omit<Document, 'figures'> & { figures: PlacedFigure[] } {
    while (this.open.length > 1) this.close();
    this.endBlock();
    for (const { target, block } of this.links)
      for (const { mentionedIn } of this.targets.get(target) ?? [])
        if (mentionedIn.at(-1) !== block) mentionedIn.push(block);
    return { title: this.title, blocks: this.blocks, figures: this.figures };
  }

  private get current(): Element {
    return this.open[this.open.length - 1];
  }

  private close(at?: number): void {
    const { tag, frame } = this.current;
    if (BLOCKS.has(tag.name)) this.endBlock();
    this.open.pop();
    if (!frame) return;
    if (tag.name === 'figcaption') frame.slot = this.slotAt({ start: tag.end, end: at ?? tag.end });
    if (tag.name !== 'figure') return;
    const added = at === undefined ? undefined : this.slotAt({ start: at, end: at });
    for (const figure of frame.figures) {
      figure.caption = oneLine(frame.caption) || figure.title;
      figure.slots.figcaption =
        frame.slot ?? (added && { ...added, before: '<figcaption>', after: '</figcaption>' });
    }
    const id = attributeOf(tag, 'id');
    if (id) this.targets.set(`#${id}`, frame.figures);
  }

  private slotAt(span: Span): TextSlot {
    return { ...span, escape: this.escapeCaption };
  }
}
