import type { Format } from '../format';
import { type Opening, openingAt } from '../opening';
import type { MatterTag } from './field';
import { lineEndOf, lineStart, matterOf, quoteAt, spelled } from './syntax';

const KEY = /^["']?(?:tags|keywords)["']?[ \t]*[:=]/gim;
/** The lines after a key that are still its value. */
const VALUE = /[^\n]*(?:\n(?=[ \t\r\n"'#\]-])(?!---)[^\n]*)*/y;
const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"?|'(?:[^'\n]|'')*'?`;
const IN_FLOW = new RegExp(String.raw`#.*|${QUOTED}|[^\s,[\]][^,[\]\r\n]*`, 'g');
const IN_BLOCK = new RegExp(String.raw`(?<=^[ \t]*- +)(?:${QUOTED}|[^\s#](?:(?! #).)*)`, 'gm');
const IN_STRING = /(?<= )#.*|[^\s,"'，、](?:(?! #|'\s*$)[^,"，、\r\n])*/gm;
/** The quotes around all the tags. An apostrophe within a tag is none. */
const WHOLE_STRING = /".*"|'.*'(?=\s*$)|(?<=^\s*)'.*'/;

/** A line that is being typed seldom parses, so this goes by the look of the field. */
export const cursorInTags: Format['cursor'] = (text, offset) => {
  const matter = matterOf(text, true);
  if (!matter || offset > matter.end) return undefined;
  const key = [...text.slice(0, offset).matchAll(KEY)].at(-1);
  if (!key) return undefined;
  const afterKey = key.index + key[0].length;
  VALUE.lastIndex = afterKey;
  const value = VALUE.exec(text)?.[0] ?? '';
  if (offset > afterKey + value.length) return undefined;

  const [before, line] = [text.slice(afterKey, offset), text.slice(lineStart(text, offset), offset)];
  const form = /^\s*\[/.test(before) ? 'flow' : before.includes('\n') ? 'block' : 'string';
  const outsideTags = before.replace(IN_FLOW, (piece) => (piece[0] === '#' ? piece : ''));
  if (form === 'flow' ? /\]|#[^\n]*$/.test(outsideTags) : / #/.test(line)) return undefined;
  if (form === 'block' && !/^[ \t]*-(?: |$)/.test(line)) return undefined;

  const pieces = [...value.matchAll({ flow: IN_FLOW, block: IN_BLOCK, string: IN_STRING }[form])]
    .filter(([piece]) => piece[0] !== '#')
    .map(({ 0: piece, index }) => tagIn(piece, afterKey + index));
  const current = pieces.find(({ start, reach }) => start <= offset && offset <= reach);
  if (current?.quote && offset > current.end) return undefined;
  const start = current?.start ?? offset;
  const quote = form === 'string' ? quoteAt(value.trimStart(), 0) : current?.quote;
  const wanted = matter.syntax === 'toml' ? '"' : (pieces.at(-1)?.quote ?? '');
  const end = Math.max(offset, current?.end ?? offset);
  const others = pieces.filter((piece) => piece !== current);
  const separator = form === 'block' ? `${lineEndOf(text)}${line.slice(0, line.indexOf('-'))}- ` : ', ';

  function opening(): Opening | undefined {
    if (current?.quote)
      return { start, end, lead: '', trail: '', separator: current.quote + separator + current.quote };
    const neighbours = others.map((tag) => ({
      start: tag.start - tag.quote.length,
      end: tag.quote ? tag.reach : tag.end,
    }));
    const found = openingAt(text, [start, end], neighbours, separator);
    if (form === 'string') {
      const rest = value.slice(before.length);
      const quoted = WHOLE_STRING.exec(value);
      const isOutsideQuotes =
        quoted && (before.length <= quoted.index || before.length >= quoted.index + quoted[0].length);
      return isOutsideQuotes || /^\s*\[|\n\s*-/.test(rest) ? undefined : found;
    }
    if (!found || form === 'block') return found;
    // Between brackets a line end parts nothing.
    const left = neighbours.findLast((tag) => tag.end <= start);
    const right = neighbours.find((tag) => tag.start >= end);
    if (left && !(text.slice(left.end, found.start) + found.lead).includes(',')) found.lead = separator;
    if (right && !(found.trail + text.slice(found.end, right.start)).includes(',')) found.trail = ',';
    return found;
  }

  return {
    name: '',
    start,
    end,
    opening: opening(),
    typed: text.slice(start, offset),
    inSentence: false,
    keywords: others.filter(({ keyword }) => keyword).map(({ keyword }) => keyword),
    sentences: [],
    escape(keyword) {
      if (form === 'string' && /[,，、]/.test(keyword)) return undefined;
      const source = spelled(keyword, quote || wanted);
      if (quote) return source[0] === quote ? source.slice(1, current?.isOpen ? undefined : -1) : undefined;
      const follows = form === 'string' && (others.length > 0 || offset < end);
      return follows && source !== keyword ? (/[:#]/.test(keyword) ? undefined : keyword) : source;
    },
  };
};

/** `reach` takes in a closing quote, or the spaces after which another word may come. */
function tagIn(piece: string, at: number): MatterTag & { quote: string; isOpen: boolean; reach: number } {
  const quote = quoteAt(piece, 0);
  const isOpen = quote !== '' && (piece.length === 1 || !piece.endsWith(quote));
  const inner = quote && !isOpen ? piece.slice(1, -1) : piece.slice(quote.length).replace(/[\s\]]+$/, '');
  const start = at + quote.length;
  return { keyword: inner.trim(), start, end: start + inner.length, quote, isOpen, reach: at + piece.length };
}
