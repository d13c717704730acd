/** Finds the alt text or figure caption under the cursor, and works out the edit that fills one in. */

import type { Span } from '../splice';
import { wordAt } from '../text/cursor';
import { mayShowPicture, syntaxOf } from './kinds';
import { readPlaced } from './read';
import { oneLine } from './slot';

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
function passageAt(path: string, text: string, offset: number): Span | undefined {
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

/** Control characters, halves of surrogate pairs, other ends of lines, and what reverses the markup that follows. */
const CONTROLS = /[\p{Cc}\p{Cs}\u2028-\u202e]/gu;

/** The edit that gives a figure this alt text or caption. A caption is a `figcaption` in a `figure`, or else a title. */
export function fillFigure(
  path: string,
  text: string,
  index: number,
  purpose: 'alt' | 'caption',
  sentence: string,
): Span & { text: string } {
  const figure = readPlaced(path, text).figures[index];
  if (!figure) throw new Error(`${path} has no picture number ${index + 1}.`);
  const { alt, title, figcaption } = figure.slots;
  const slot = purpose === 'alt' ? alt : (figcaption ?? title);
  if (!slot)
    throw new Error(
      `The ${purpose === 'alt' ? 'alt text' : 'title'} of ${figure.image} is computed by code.`,
    );
  const { start, end, before = '', after = '' } = slot;
  return { start, end, text: before + slot.escape(oneLine(sentence.replace(CONTROLS, ' '))) + after };
}

const DEFINITION = /^ {0,3}\[([^\]\n]+)\]:.*/gm;
const IMPORT = /^import\s+(\w+)\s+from\s.*/gm;

/** The lines elsewhere in a document that say which pictures a passage means. */
function definitionsFor(path: string, passage: string, text: string): string {
  const syntax = syntaxOf(path);
  const words = passage.toLowerCase();
  return (syntax === 'html' ? [] : syntax === 'mdx' ? [DEFINITION, IMPORT] : [DEFINITION])
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .map(([line, name]) => (words.includes(name.toLowerCase()) ? `\n\n${line}` : ''))
    .join('');
}

/** The word at the cursor, if that is in a picture's alt text, title or `figcaption`. */
export function figureCursor(path: string, text: string, offset: number) {
  const span = passageAt(path, text, offset);
  if (!span) return undefined;
  const passage = text.slice(span.start, span.end);
  const at = offset - span.start;
  for (const figure of readPlaced(path, passage + definitionsFor(path, passage, text)).figures) {
    const slot = Object.values(figure.slots).find(
      (each) => each && !each.before && !each.after && each.start <= at && at <= each.end,
    );
    if (!slot) continue;
    // A caption may hold tags and entities, whose names are no words.
    if (/<[^<>\s][^<>]*$|&#?\w+$/.test(passage.slice(slot.start, at))) return undefined;
    const sentenceStart = span.start + slot.start;
    const [start, end] = wordAt(passage.slice(slot.start, slot.end), at - slot.start).map(
      (place) => sentenceStart + place,
    );
    return {
      name: figure.image,
      start,
      end,
      typed: text.slice(start, offset),
      inSentence: true,
      keywords: [],
      sentences: [
        ...new Set([figure.alt, figure.caption, figure.title].flatMap((sentence) => sentence || [])),
      ],
      escape: slot.escape,
    };
  }
  return undefined;
}
