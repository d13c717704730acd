import { BARRIER } from '../../protocol/marks';
import { type Caption, captionOf } from '../caption';
import { type Neighbour, type Opening, openingAt } from '../opening';
import { endsAtSpace, escaped, isQuoted, type ListStyle, marked, spelled } from './list-style';
import type { CaptionSpan } from './plain-spans';
import { readLayout } from './spans';
import { type CaptionStyle, LINE_END, separatorOf } from './style';

/** The keyword or word under a cursor, which `keywords` leaves out. `insertionAt` says what a completion does there. */
export interface Cursor extends Caption {
  /** The keyword's span or, in a sentence, the word's. It always holds the cursor. */
  start: number;
  end: number;
  /** Absent in a sentence, and where no keyword can stand. */
  opening?: Opening;
  /** From `start` to the cursor. */
  typed: string;
  inSentence: boolean;
}

const WORD_CHARACTER = /[\p{L}\p{N}\p{M}'’_-]/u;
const STILL_TYPING = /^\.?[^\S\r\n]*$/;

export function wordAt(text: string, offset: number): [start: number, end: number] {
  let [start, end] = [offset, offset];
  while (WORD_CHARACTER.test(text.charAt(start - 1))) start--;
  while (WORD_CHARACTER.test(text.charAt(end))) end++;
  return [start, end];
}

/** The span that the cursor is in, or that the next letter typed would extend. */
function spanAt(text: string, offset: number, spans: CaptionSpan[]): CaptionSpan | undefined {
  const span = spans.findLast(({ start }) => start <= offset);
  if (!span || offset < span.end) return span;
  return !span.isFinished && STILL_TYPING.test(text.slice(span.end, offset)) ? span : undefined;
}

/** The keyword that only spaces part from the cursor: anything inserted here would run into it. */
function keywordAhead(text: string, offset: number, spans: CaptionSpan[]): CaptionSpan | undefined {
  const span = spans.find(({ start }) => start > offset);
  if (!span || span.isSentence) return undefined;
  const gap = text.slice(offset, span.start);
  return gap.trim() === '' && !LINE_END.test(gap) ? span : undefined;
}

/** What is being typed is no evidence of the file's spacing: "fox,s" may be on its way to "fox, snow". */
export function separatorAround(
  text: string,
  start: number,
  spans: CaptionSpan[],
  style: CaptionStyle,
): string {
  const later = spans.filter((span) => span.start >= start);
  const earlier = spans.filter((span) => span.end <= start);
  const own = separatorOf(text, later) ?? separatorOf(text, earlier);
  return own ?? style.separator.replace(LINE_END, (end) => LINE_END.exec(text)?.[0] ?? end);
}

/** In a list, a keyword's marks count as the keyword, and a space may end it. */
function listedAt(
  text: string,
  offset: number,
  spans: CaptionSpan[],
  listing: ListStyle,
): CaptionSpan | undefined {
  const span = spans.findLast(({ start }) => start <= offset);
  if (!span || offset <= span.end) return span;
  return !endsAtSpace(listing) && /^ +$/.test(text.slice(span.end, offset)) ? span : undefined;
}

const outerOf = (span: CaptionSpan): Neighbour => ({
  ...span,
  ...(span.outer && { start: span.outer[0], end: span.outer[1] }),
});

/** The list's separator, as it is away from the cursor. */
function listSeparator(text: string, offset: number, spans: CaptionSpan[], listing: ListStyle): string {
  const items = spans.filter(({ outer }) => outer).map(outerOf);
  const gaps = items.slice(1).map((item, index) => [items[index].end, item.start]);
  const own = gaps
    .filter(([from, to]) => offset < from || to < offset)
    .map(([from, to]) => text.slice(from, to))
    .findLast((gap) => !BARRIER.test(gap) && !(endsAtSpace(listing) && LINE_END.test(gap)));
  if (own) return own;
  if (isQuoted(listing)) return ', ';
  if (endsAtSpace(listing)) return ' ';
  return LINE_END.exec(listing.separator)?.[0] ?? (listing.separator.includes('|') ? ' | ' : '\t');
}

/** A word or comma typed in a list of another kind, such as hashtags or keywords between bars, hides that list. */
function layoutAt(text: string, offset: number) {
  const layout = readLayout(text);
  if (layout.listing?.mark) return { ...layout, from: offset };
  const [from] = wordAt(text, offset);
  const head = text.slice(0, from);
  for (const kept of [head, head.replace(/, *$/, (comma) => ' '.repeat(comma.length))]) {
    const list = readLayout(kept + ' '.repeat(offset - from) + text.slice(offset));
    const isInItem = list.spans.map(outerOf).some(({ start, end }) => start < from && offset < end);
    const wasMerged =
      kept !== head &&
      list.spans.length > layout.spans.length &&
      list.spans.every((span) => !span.isSentence);
    if ((list.listing?.mark || wasMerged) && !isInItem) return { ...list, from };
  }
  return { ...layout, from: offset };
}

/** `escape` spells a keyword for the place, with its marks unless those are there. */
export function cursorAt(
  text: string,
  offset: number,
  style: CaptionStyle,
): Cursor & { escape(keyword: string): string } {
  const { spans, listing, from } = layoutAt(text, offset);
  const current = listing
    ? listedAt(text, offset, spans, listing)
    : (spanAt(text, offset, spans) ?? keywordAhead(text, offset, spans));
  const inSentence = current?.isSentence ?? false;
  const [start, end] = inSentence
    ? wordAt(text, offset)
    : [Math.min(current?.start ?? from, from), Math.max(current?.end ?? offset, offset)];
  const others = spans.filter((span) => span.isSentence || span !== current);
  const cursor = { start, end, typed: text.slice(start, offset), inSentence, ...captionOf(others) };
  if (inSentence) return { ...cursor, escape: (word) => word };

  const neighbours = others.map(outerOf);
  // A comma typed after a list's closing stop makes the stop read as part of the last keyword.
  const last = neighbours.at(-1);
  if (last && !listing && last.end <= start && end === offset && text[last.end - 1] === '.')
    last.end = readLayout(text.slice(0, last.end)).spans.at(-1)?.end ?? last.end;
  const separator = listing
    ? listSeparator(text, offset, spans, listing)
    : separatorAround(text, start, spans, style);
  const mark = current && !current.outer ? '' : (listing?.mark ?? '');
  const isOpened =
    mark !== '' &&
    (current !== undefined ||
      (text.endsWith(mark, start) && !neighbours.some((other) => other.end === start)));
  const spell = (keyword: string) =>
    (isOpened || !mark ? escaped : marked)(spelled(keyword, listing), listing);
  if (listing?.kind === 'array' && (start <= text.indexOf('[') || start > text.lastIndexOf(']')))
    return { ...cursor, escape: spell };
  if (!isOpened)
    return { ...cursor, opening: openingAt(text, [start, end], neighbours, separator), escape: spell };
  const closing = listing && isQuoted(listing) ? mark : '';
  const trail = neighbours.some((other) => other.start === end) ? separator : '';
  return {
    ...cursor,
    opening: { start, end, lead: '', trail, separator: closing + separator + mark },
    escape: spell,
  };
}
