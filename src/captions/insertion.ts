/** What accepting a completion does to a text. It adds one keyword, and replaces only what was typed for it. */

import type { Caption } from './caption';
import type { Format } from './format';
import type { Span } from './splice';
import { termOf } from './term';
import { UNSPACED } from './text/grammar';
import type { CaptionStyle } from './text/style';

type FormatCursor = NonNullable<ReturnType<Format['cursor']>>;

/** The text from `start` to `end` becomes `lead`, the keyword and `trail`. */
export interface Insertion extends Span {
  lead: string;
  trail: string;
  /** What the user has typed of the new keyword. */
  typed: string;
  /** The keyword that the cursor touches, and that stays. */
  kept?: string;
}

/** Text alone cannot tell a cursor in `co|ral` from `po` typed before `people`, but the earlier words can. */
export interface KnownWords {
  saved: Caption;
  isTerm(keyword: string): boolean;
}

const WORD = /^[\p{L}\p{N}]/u;
/** A keyword, a comma or stop that the format takes for part of it, and the start of another. */
const TWO_KEYWORDS = /^(.+?) *([,，、.。]),? *([^,，、.。]*)$/;

/** A word that follows the cursor stays, so a completed word needs a space before it. */
export function spaceBefore(following: string): string {
  return WORD.test(following) && !UNSPACED.test(following[0]) ? ' ' : '';
}

/** A word that was started right after a stop needs a space after that stop. */
export function spaceAfter(preceding: string): string {
  return /\p{L}{2}[.!?]$/u.test(preceding.slice(-3)) ? ' ' : '';
}

/** What is typed just before a sentence reads as its first word, but is a keyword of its own. */
export function cursorBeforeSentence(
  format: Pick<Format, 'cursor'>,
  text: string,
  offset: number,
  style: CaptionStyle,
  cursor: FormatCursor,
  saved: Caption,
): FormatCursor | undefined {
  if (!cursor.inSentence) return undefined;
  const { typed } = cursor;
  const rest = text.slice(offset, offset + 1) === ' ' ? offset + 1 : offset;
  const opensWithCapital = typed === '' || (/^\P{Lu}/u.test(typed) && /^\p{Lu}/u.test(text.charAt(offset)));
  const unsaved = cursor.sentences.filter((each) => opensWithCapital && each.startsWith(typed));
  const sentence = [...saved.sentences, ...unsaved.map((each) => each.slice(typed.length))].find(
    (each) => each && text.startsWith(cursor.escape(each) ?? each, rest),
  );
  if (!sentence) return undefined;
  const length = (cursor.escape(sentence) ?? sentence).length;
  const standIn = format.cursor(
    text.slice(0, rest) + 'x'.repeat(length) + text.slice(rest + length),
    offset,
    style,
  );
  if (!standIn || standIn.inSentence) return undefined;
  return { ...standIn, sentences: [...standIn.sentences, sentence] };
}

/** Nothing where no keyword can be added without harm to the text around it. */
export function insertionAt(
  text: string,
  offset: number,
  cursor: FormatCursor,
  known: KnownWords,
): Insertion | undefined {
  const { opening, start, typed } = cursor;
  if (cursor.inSentence)
    return {
      start,
      end: offset,
      lead: spaceAfter(text.slice(0, start)),
      trail: spaceBefore(text.slice(offset, offset + 2)),
      typed,
    };
  if (!opening) return undefined;
  const { lead, trail, separator } = opening;
  const [head, tail] = [text.slice(start, offset), text.slice(offset, opening.pathEnd ?? cursor.end)];
  const saved = [...known.saved.keywords, ...(known.saved.paths ?? [])].flatMap((keyword) => keyword ?? []);
  const savedTerms = new Set(
    saved.flatMap((keyword) => [keyword, cursor.escape(keyword) ?? keyword]).map(termOf),
  );
  const isSaved = (keyword: string) => savedTerms.has(termOf(keyword));
  const isKnown = (keyword: string) => isSaved(keyword) || known.isTerm(keyword);
  const behind = (kept: string, started: string, stop = ''): Insertion => ({
    ...opening,
    lead: lead + kept.trim() + separator,
    trail: trail || stop,
    typed: started,
    kept,
  });

  function choose(whole: Insertion): Insertion {
    // The editor closes a bracket as it is opened, so that one was typed too.
    if (tail.trim() === '' || (/^[)\]}]+$/.test(tail) && /[([{]/.test(head))) {
      const [, first, mark, started] = TWO_KEYWORDS.exec(head) ?? [];
      if (!first || !isKnown(first) || isKnown(head)) return whole;
      return behind(first, started, /[.。]/.test(mark) ? mark : '');
    }
    if (/^\s*[.。]$/.test(tail) && head.trim() === '') return { ...whole, end: offset, trail: '' };
    if (head.trim() !== '' && isSaved(head + tail)) return behind(head + tail, '');
    if (head.trim() !== '' && !isSaved(tail)) {
      for (let cut = head.length - 1; cut > 0; cut--)
        if (isSaved(head.slice(0, cut) + tail))
          return behind(head.slice(0, cut) + tail, head.slice(cut).replace(/^[\s,]+/, ''));
      if (known.isTerm(head + tail)) return behind(head + tail, '');
    }
    const kept = tail.trimStart();
    return { ...whole, end: offset + tail.length - kept.length, trail: separator, kept };
  }

  const insertion = choose({ ...opening, typed });
  if (opening.admits?.(insertion.lead + insertion.trail) === false) return undefined;
  return narrowed(text, offset, insertion);
}

/** Leaves out of the span what would be written back as it is, so that ghost text can do the same edit. */
function narrowed(
  text: string,
  offset: number,
  { start, end, lead, trail, typed, kept }: Insertion,
): Insertion {
  let [same, sameAtEnd] = [0, 0];
  while (start + same < offset - typed.length && lead[same] === text[start + same]) same++;
  while (end - sameAtEnd > offset && trail.at(-1 - sameAtEnd) === text[end - 1 - sameAtEnd]) sameAtEnd++;
  if (/[\ud800-\udbff]/.test(lead.charAt(same - 1))) same--;
  return {
    start: start + same,
    end: end - sameAtEnd,
    lead: lead.slice(same),
    trail: trail.slice(0, trail.length - sameAtEnd),
    typed,
    kept,
  };
}
