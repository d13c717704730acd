/** Reads a caption's spans, also where they are listed with quotes, bullets, hashtags, bars or spaces. */

import { BARRIER } from '../../protocol/marks';
import { ROLES } from './grammar';
import { isQuoted, type ListStyle, unescaped } from './list-style';
import { COMMA } from './pieces';
import { type CaptionSpan, readPlainSpans } from './plain-spans';
import { LINE_END } from './style';
import { isShort } from './wording';

interface ListedSpans {
  spans: CaptionSpan[];
  listing?: ListStyle;
}

const QUOTED_ITEM = /(["'])((?:(?!\1)[^\\\r\n]|\\.)*)\1/g;
const BULLET_ITEM = /([-*•] +)([^\r\n]*)/g;
const HASHTAG_ITEM = /(#)([^\s#,]*)/g;
const WORD_ITEM = /()(\S+)/g;
const LINE_ITEM = /()([^\r\n]+)/g;
const TABBED_ITEM = /()([^\t\r\n]+)/g;
const PIPED_ITEM = /()((?:[^\s|]|(?<=\S)\|(?=\S)|(?<! ) +(?=[^\s|]))+)/g;

const BULLET = /^[ \t]*[-*•] /m;
const HASHTAG = /(?<!\S)#/;
const NO_HASHTAG = /^(?:\d{1,3}|(?=.*\d)[\da-f]{6}|f{6})$/i;
const BOORU_TAG = /[\p{L}\p{N}]_[\p{L}\p{N}(]|^\d\+?(?:girl|boy|other)s?$|^solo$|^[a-z]+:[\p{L}\p{N}]/u;
const THOUSANDS = /\d,\d{3}(?=_)/g;
/** A file's name or a score shows a table's row, or a list of files. */
const DATUM = /\.(?:jpe?g|png|webp|gif|tiff?|bmp)(?:#\d+)?$|^0\.\d+$/i;

/** As it would be read after other keywords, where long titles are at home. */
function isSentence(text: string): boolean {
  if (/[.。]$/.test(text)) return readPlainSpans(text).every((span) => span.isSentence);
  return !isShort(text) && readPlainSpans(`x, y, ${text}`)[2]?.isSentence === true;
}

/** The items from an index on, if `frame` fits what is left when each of them is replaced by `§`. */
function listOf(
  text: string,
  from: number,
  item: RegExp,
  frame: RegExp,
  listing: Omit<ListStyle, 'mark'>,
): ListedSpans | undefined {
  const rest = text.slice(from);
  if (!frame.test(rest.replaceAll('§', 'x').replace(item, '§').trim())) return undefined;
  const spans: CaptionSpan[] = [];
  let mark: string | undefined;
  const quotes = isQuoted({ ...listing, mark: '' });
  for (const { 0: whole, 1: opening, 2: inner, index } of rest.matchAll(item)) {
    mark ??= opening;
    const raw = inner.trim();
    if (raw === '' || (opening === '' && BARRIER.exec(raw)?.[0] === raw)) continue;
    const start = from + index + opening.length + inner.indexOf(raw);
    const end = start + raw.length;
    const outer: CaptionSpan['outer'] = [
      opening ? from + index : start,
      quotes ? from + index + whole.length : end,
    ];
    const sentence = isSentence(raw);
    const words = quotes ? unescaped(raw) : raw;
    spans.push({ start, end, outer, text: words, isSentence: sentence, isFinished: sentence });
  }
  const [left, right] = [spans.at(-2)?.outer, spans.at(-1)?.outer];
  const gap = left && right && text.slice(left[1], right[0]);
  const separator = gap && listing.kind !== 'words' && !BARRIER.test(gap) ? gap : listing.separator;
  return { spans, listing: { kind: listing.kind, mark: mark ?? '"', separator } };
}

/** `"red fox", "snow"`, or an array as JSON or Python prints it. */
function quotedList(text: string): ListedSpans | undefined {
  const array = listOf(text, 0, QUOTED_ITEM, /^\[\s*(?:§\s*(?:,\s*|(?=\])))*\]$/, {
    kind: 'array',
    separator: ', ',
  });
  if (array) return array;
  const list = listOf(text, 0, QUOTED_ITEM, /^§(?:[\s,;]+§)*[\s,;]*$/, { kind: 'quoted', separator: ', ' });
  const only = list?.spans.length === 1 ? list.spans[0] : undefined;
  if (!only || COMMA.test(text.slice(only.end))) return list;
  if (only.isSentence) return undefined;
  if (!COMMA.test(only.text)) return list;
  // A spreadsheet puts one pair of quotes around a whole caption.
  return { spans: readPlainSpans(' '.repeat(only.start) + text.slice(only.start, only.end)) };
}

function bullets(text: string, from: number): ListedSpans | undefined {
  const separator = LINE_END.exec(text)?.[0] ?? '\n';
  const list = listOf(text, from, BULLET_ITEM, /^[§\s]+$/, { kind: 'separated', separator });
  return list?.spans.every((span) => span.isSentence || !COMMA.test(span.text)) ? list : undefined;
}

function hashtags(text: string, from: number): ListedSpans | undefined {
  const list = listOf(text, from, HASHTAG_ITEM, /^[§\s,]+$/, { kind: 'hashtags', separator: ' ' });
  return list?.spans.some((span) => /[\p{L}\p{N}]/u.test(span.text) && !NO_HASHTAG.test(span.text))
    ? list
    : undefined;
}

/**
 * Underscores and namespaces show that spaces separate. It takes two such tags, and more for each word of grammar.
 * Among five or more small words with no grammar at all, one underscore is enough.
 */
function isBooruLine(line: string): boolean {
  if (!/_|\bsolo\b|:\S+ .*:/.test(line) || /[;.。] |[\p{L}\p{N}][.!?]$| \|+ /u.test(line)) return false;
  const words = line.split(/ +/);
  const tags = words.filter((word) => BOORU_TAG.test(word)).length;
  const grammar = words.filter((word) => ROLES.has(word.toLowerCase())).length;
  if (tags >= 2) return tags > 2 * grammar;
  return tags === 1 && grammar === 0 && words.length >= 5 && !/[\p{Lu}:]|^\S+_/u.test(line);
}

/** Several lines of tags between spaces, or one keyword a line where a few of them hold a comma. */
function linesList(text: string): ListedSpans | undefined {
  const lines = text.trim().split(/\s*[\r\n]\s*/);
  if (lines.length < 2 || BARRIER.test(text)) return undefined;
  const withCommas = lines.filter((line) => COMMA.test(line.replace(THOUSANDS, '')));
  if (withCommas.length === 0) {
    const spaced = lines.filter((line) => line.includes(' '));
    const areTags = spaced.length > 0 && spaced.every(isBooruLine);
    return areTags ? listOf(text, 0, WORD_ITEM, /^/, { kind: 'words', separator: ' ' }) : undefined;
  }
  const isOneKeyword = (line: string) => line.split(COMMA).length === 2 && !COMMA.test(line.slice(-1));
  if (withCommas.length > lines.length / 4 || !withCommas.every(isOneKeyword)) return undefined;
  const separator = LINE_END.exec(text)?.[0] ?? '\n';
  if (readPlainSpans(text).some((span) => span.isSentence)) return undefined;
  return listOf(text, 0, LINE_ITEM, /^/, { kind: 'separated', separator });
}

/** A line with no commas, whose keywords are parted by tabs, by bars between spaces, or by spaces alone. */
function lineList(text: string, from: number): ListedSpans | undefined {
  const line = text.slice(from).trim();
  if (COMMA.test(line.replace(THOUSANDS, '')) || /\|\|\||;;;/.test(line)) return undefined;
  if (line.includes('\t')) {
    if (/;\s/.test(line)) return undefined;
    return listOf(text, from, TABBED_ITEM, /^[§\s]+$/, { kind: 'separated', separator: '\t' });
  }
  if (line.includes(' | ')) {
    // In brackets, a bar is a trainer's choice.
    if (/[{([][^{}()[\]]* \| /.test(line)) return undefined;
    return listOf(text, from, PIPED_ITEM, /^§(?: +\|(?:§|$))+$/, { kind: 'separated', separator: ' | ' });
  }
  return isBooruLine(line)
    ? listOf(text, from, WORD_ITEM, /^/, { kind: 'words', separator: ' ' })
    : undefined;
}

/** A list that ends the text, with nothing before it but sentences and the keywords that lead them. */
function afterSentences(text: string, from: number, read: typeof lineList): ListedSpans | undefined {
  const list = from < 0 ? undefined : read(text, from);
  if (!list?.spans.length) return undefined;
  const head = readPlainSpans(text.slice(0, from));
  const firstSentence = head.findIndex((span) => span.isSentence);
  const prose = head.slice(Math.max(0, firstSentence));
  return prose.every((span) => span.isSentence) ? { ...list, spans: [...head, ...list.spans] } : undefined;
}

/** Undefined for a plain caption. */
export function readList(text: string): ListedSpans | undefined {
  const trimmed = text.trimEnd();
  const lastLine = Math.max(trimmed.lastIndexOf('\n'), trimmed.lastIndexOf('\r')) + 1;
  const list =
    (/^\s*["'[]/.test(text) ? quotedList(text) : undefined) ??
    afterSentences(text, text.search(BULLET), bullets) ??
    afterSentences(text, text.search(HASHTAG), hashtags) ??
    afterSentences(text, lastLine, lineList) ??
    (lastLine > 0 ? linesList(text) : undefined);
  return list?.spans.some((span) => DATUM.test(span.text)) ? undefined : list;
}

export function readLayout(text: string): ListedSpans {
  return readList(text) ?? { spans: readPlainSpans(text) };
}

export const readSpans = (text: string) => readLayout(text).spans;
