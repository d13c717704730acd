import { type Caption, captionOf } from './caption';
import { endsAtSpace, escaped, isQuoted, type Listing, marked, spelled } from './listing';
import { readLayout, type Span } from './spans';
import { type CaptionStyle, LINE_END, separatorFor } from './style';

/** What a completion would replace. `keywords` leaves out the one under the cursor. */
export interface Cursor extends Caption {
  /** The keyword's span or, in a sentence, the word's. It always holds the cursor. */
  start: number;
  end: number;
  /** What must precede a keyword inserted at `start`. */
  lead: string;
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
function spanAt(text: string, offset: number, spans: Span[]): Span | undefined {
  const span = spans.findLast(({ start }) => start <= offset);
  if (!span || offset < span.end) return span;
  return !span.isFinished && STILL_TYPING.test(text.slice(span.end, offset)) ? span : undefined;
}

/** The keyword that only spaces part from the cursor: anything inserted here would run into it. */
function keywordAhead(text: string, offset: number, spans: Span[]): Span | undefined {
  const span = spans.find(({ start }) => start > offset);
  if (!span || span.isSentence) return undefined;
  const gap = text.slice(offset, span.start);
  return gap.trim() === '' && !LINE_END.test(gap) ? span : undefined;
}

function leadAt(text: string, start: number, spans: Span[], style: CaptionStyle): string {
  const separator = separatorFor(text, spans, style);
  if (spans.some((span) => span.isFinished && span.end === start)) return separator;
  const mark = text.charAt(start - 1);
  const isTight = separator === ',' || separator === ';';
  return (mark === ',' || mark === ';') && !isTight ? ' ' : '';
}

/** In a list, a keyword's marks count as the keyword, and a space may end it. */
function listedAt(text: string, offset: number, spans: Span[], listing: Listing): Span | undefined {
  const span = spans.findLast(({ start }) => start <= offset);
  if (!span || offset <= span.end) return span;
  return !endsAtSpace(listing) && /^ +$/.test(text.slice(span.end, offset)) ? span : undefined;
}

function listLead(text: string, start: number, spans: Span[], listing: Listing): string {
  const followsItem = spans.some(
    ({ outer }) => outer && outer[1] <= start && /^ *$/.test(text.slice(outer[1], start)),
  );
  return followsItem && isQuoted(listing) ? listing.separator : '';
}

/** Spells keywords for the place where a completion starts, with their marks unless those are there. */
export function escapeAt(text: string, start: number): (keyword: string) => string {
  const { spans, listing } = readLayout(text);
  const isOpened =
    !listing ||
    spans.some((span) => span.start === start) ||
    (text.endsWith(listing.mark, start) && !spans.some(({ outer }) => outer?.[1] === start));
  return (keyword) => (isOpened ? escaped : marked)(spelled(keyword, listing), listing);
}

export function cursorAt(text: string, offset: number, style: CaptionStyle): Cursor {
  const { spans, listing } = readLayout(text);
  const current = listing
    ? listedAt(text, offset, spans, listing)
    : (spanAt(text, offset, spans) ?? keywordAhead(text, offset, spans));
  const inSentence = current?.isSentence ?? false;
  const [start, end] = inSentence
    ? wordAt(text, offset)
    : [Math.min(current?.start ?? offset, offset), Math.max(current?.end ?? offset, offset)];
  const others = spans.filter((span) => span.isSentence || span !== current);
  // What is being typed is no evidence of the file's spacing: "fox,s" may be on its way to "fox, snow".
  const lead = inSentence
    ? ''
    : listing
      ? current
        ? ''
        : listLead(text, start, spans, listing)
      : leadAt(
          text,
          start,
          others.filter((span) => !current || span.end <= start),
          style,
        );
  return { start, end, lead, typed: text.slice(start, offset), inSentence, ...captionOf(others) };
}
