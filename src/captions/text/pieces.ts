import { MARK_WORD } from '../../protocol/marks';
import type { Span } from '../splice';
import { ABBREVIATION } from './grammar';

/** The text between two separators, without the spaces around it. */
export interface Piece extends Span {
  text: string;
  /** What follows it. `none`: only spaces, after a stop; `barrier`: `|||`, `;;;` or `BREAK`, which no sentence crosses. */
  after: 'separator' | 'barrier' | 'line' | 'none';
  /** The mark that it ends with, if that could end a sentence. */
  stop: 'full' | 'exclamation' | undefined;
}

export const COMMA = /[,，、،]/;
const SIGNIFICANT = /[,，、،;；|\r\n([{（.!?。！？।<"“]|B(?=REAK)|A(?=DD[BCR])|-(?=--)|\*(?=\*\*)|_(?=__)/g;
/** What parts a prompt into chunks or regions. Among other capitals it is a word, as in "COFFEE BREAK". */
const BREAK = new RegExp(
  String.raw`(?<=^|[\s,])(?<!(?:^|[\s"“])\p{Lu}{2,} )(?:${MARK_WORD.source})(?=[\s,]|$)(?! \p{Lu}{2,}\b)`,
  'uy',
);
const RULE = /(?<=^|[\r\n])([-*_])\1{2,}(?=[ \t]*(?:[\r\n]|$))/y;
/** A generator's extra network, as in `<lora:style:0.8>`. */
const NETWORK = /<\w+:[^<>\r\n]{1,200}>/y;
/** Lettering, as in `text "Eat, Sleep"`. The quotes around a whole caption or an inch's mark are none. */
const QUOTATION = /(?<=[\p{L}:] )["“](?=\S)[^"“”\r\n]{1,200}(?<=\S)["”](?![\p{L}\p{N}])/uy;
const CLOSERS = new Map([
  ['(', ')'],
  ['[', ']'],
  ['{', '}'],
  ['（', '）'],
]);
const BRACKET = /[()[\]{}（）\r\n]/g;
const MOUTH = /(?<=[:;=]-?|>:)[([{]|[([{][:;]?(?:[,;\r\n]|$)/y;
const WINK = /;-?\)|(?<=(?:^|[\n\r;])[ \t]?)(?:;[(dpoq3<>|]|;_;)(?=[\s;]|$)/iy;
const TIGHT_COMMA = /\D,\S|,[^\s\d]/;
const THOUSANDS = /(?<=(?:^|[^\d.])\d{1,3}),\d{3}(?!\d)/y;
const ENTITY_END = /(?<=&(?:amp|quot|apos|lt|gt|nbsp|#\d{2,5}));/y;
const STOP =
  /[.!?](?: ?(?:["”»]|&quot;)(?: ?\.)?|['’]|\*{1,3}|<\/\w{1,6}>)?(?=[\s,，、;]|$)|[。！？।][”」』]?(?![。！？])/y;

/** Where the pattern's match at exactly this index ends, or 0. */
function matchEnd(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

/** For each bracket that is closed on its line, the index after its partner. The mouth of `:(` opens nothing. */
function bracketEnds(text: string): Map<number, number> {
  const ends = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: mark, index } of text.matchAll(BRACKET)) {
    const innermost = open.at(-1) ?? -1;
    if (mark === '\n' || mark === '\r') open.length = 0;
    else if (CLOSERS.has(mark)) {
      if (!matchEnd(MOUTH, text, index)) open.push(index);
    } else if (
      CLOSERS.get(text.charAt(innermost)) === mark &&
      !/[ ,][:;]$/.test(text.slice(index - 2, index))
    ) {
      ends.set(innermost, index + 1);
      open.pop();
    }
  }
  return ends;
}

export function endsInAbbreviation(text: string): boolean {
  return ABBREVIATION.test(text.slice(-16));
}

/** Cuts a caption at every separator and at every possible end of a sentence. */
export function readPieces(text: string): Piece[] {
  const pieces: Piece[] = [];
  const semicolonsSeparate = !COMMA.test(text);
  let commasAreTight: boolean | undefined;
  let brackets: Map<number, number> | undefined;
  let from = 0;
  let quotedUpTo = 0;

  function cut(to: number, next: number, after: Piece['after'], stop?: Piece['stop']): number {
    while (from < to && text.charCodeAt(from) === 32) from++;
    const raw = text.slice(from, to);
    const trimmed = raw.trim();
    const last = pieces[pieces.length - 1];
    if (trimmed) {
      const start = trimmed.length === raw.length ? from : to - raw.trimStart().length;
      pieces.push({ start, end: start + trimmed.length, text: trimmed, after, stop });
    } else if (last && last.after !== 'line' && (after !== 'separator' || last.after === 'none')) {
      last.after = after;
    }
    from = next;
    return next;
  }

  /** Acts on the mark at this index, and tells where to read on. */
  function step(index: number): number {
    const mark = text.charAt(index);
    const next = index + 1;
    if (index < quotedUpTo && /[,;AB]/.test(mark)) return next;
    switch (mark) {
      case '"':
      case '“':
        if (index >= quotedUpTo) quotedUpTo = matchEnd(QUOTATION, text, index);
        return next;
      case '<':
        return matchEnd(NETWORK, text, index) || next;
      case 'A':
      case 'B':
      case '-':
      case '*':
      case '_': {
        const end = matchEnd(BREAK, text, index) || matchEnd(RULE, text, index);
        return end ? cut(index, end, 'barrier') : next;
      }
      case ',':
        if (text.charCodeAt(next) !== 32 && matchEnd(THOUSANDS, text, index)) {
          commasAreTight ??= TIGHT_COMMA.test(text);
          if (!commasAreTight) return next;
        }
        return cut(index, next, 'separator');
      case '，':
      case '、':
      case '،':
        return cut(index, next, 'separator');
      case '\r':
      case '\n':
        return cut(index, next, 'line');
      case '|':
      case ';':
      case '；':
        if (text.startsWith(mark.repeat(3), index)) return cut(index, index + 3, 'barrier');
        if (mark === '|' || !semicolonsSeparate || matchEnd(ENTITY_END, text, index)) return next;
        return matchEnd(WINK, text, index) || cut(index, next, 'separator');
    }
    if (CLOSERS.has(mark)) {
      brackets ??= bracketEnds(text);
      return brackets.get(index) ?? next;
    }
    const end = matchEnd(STOP, text, index);
    if (!end || (/^ (?! )/.test(text.slice(end, end + 2)) && endsInAbbreviation(text.slice(from, end))))
      return next;
    return cut(end, end, 'none', '.。।'.includes(mark) ? 'full' : 'exclamation');
  }

  SIGNIFICANT.lastIndex = 0;
  while (SIGNIFICANT.test(text)) SIGNIFICANT.lastIndex = step(SIGNIFICANT.lastIndex - 1);
  cut(text.length, text.length, 'line');
  return pieces;
}
