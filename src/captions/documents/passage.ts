import type { Span } from '../splice';
import { mayShowPicture, syntaxOf } from './kinds';

/** How far from the cursor a picture's markup is looked for, in characters. */
const REACH = 4000;

/** What hides all that it holds, up to its end or the text's. */
const UNREAD_HTML = /<!--.*?(?:-->|$)|<(script|style|pre|nav|footer|template|textarea)[\s>].*?(?:<\/\1|$)/gis;
const UNREAD_MARKDOWN = new RegExp(
  [
    String.raw`(?<![^\n])[ \t>]*(?<fence>\x60{3,}(?![^\n]*\x60)|~{3,}).*?(?:\n[ \t>]*\k<fence>|$)`,
    String.raw`\x60[^\x60\n]+\x60`,
    UNREAD_HTML.source.replace('\\1', '\\2'),
  ].join('|'),
  'gis',
);

/**
 * The part of a document that holds whatever figure the cursor is in. Parsing all of a long page would take
 * many frames.
 */
export function passageAt(path: string, text: string, offset: number): Span | undefined {
  const isHtml = syntaxOf(path) === 'html';
  const from = Math.max(0, offset - REACH);
  const [before, after] = [text.slice(from, offset), text.slice(offset, offset + REACH)];
  const last = (pattern: RegExp) => [...before.matchAll(pattern)].at(-1);
  const frame = last(/<\/?figure\b/gi);
  const isFramed = frame !== undefined && frame[0][1] !== '/';
  const opening = isFramed ? frame : last(isHtml ? /<img\b/gi : /\n[ \t>]*\r?\n\s*/g);
  const start = from + (opening ? opening.index + (isFramed || isHtml ? 0 : opening[0].length) : 0);
  const closing = (isFramed ? /(?<=<\/figure>)/i : /\n[ \t>]*\r?\n/).exec(after);
  const end = offset + (closing?.index ?? after.length);
  if (!mayShowPicture(text.slice(start, end))) return undefined;
  for (const { index, 0: unread } of text.matchAll(isHtml ? UNREAD_HTML : UNREAD_MARKDOWN)) {
    if (index >= start + 1) break;
    if (index + unread.length > offset) return undefined;
  }
  return { start, end };
}
