/** The separators around a keyword that is being typed, in any format that lists keywords in a line. */

import { BARRIER } from '../protocol/marks';
import type { Span } from './splice';
import { LINE_END } from './text/style';

/** Where a keyword goes in place of the one under the cursor. The span takes in separators that must change. */
export interface Opening extends Span {
  lead: string;
  trail: string;
  /** What parts two keywords at this place, with any quotes, bullet or tags. */
  separator: string;
  /** Where the keyword under the cursor ends, if it is a path that goes on past the name under the cursor. */
  pathEnd?: number;
  /** Whether the place can hold a text, as a CSV cell without quotes cannot hold a comma. */
  admits?(text: string): boolean;
}

/** Another keyword or a sentence, with its own marks. */
export interface Neighbour extends Span {
  isFinished?: boolean;
}

const SHORTEST_COLUMN = 3;
const RULE = /^([-*_])\1{2,}$/;
const MARK = /[,，、،;；]/g;
const ENDS_IN_BARRIER = new RegExp(`(?:${BARRIER.source})$`);
const STARTS_WITH_BARRIER = new RegExp(`^(?:${BARRIER.source})`);

/** How far separators and spaces reach from an index towards a limit, on its line. */
function gapEnd(text: string, from: number, limit: number, separator: string): number {
  const gap = separator.includes('|') ? /[ \t,|]/ : /[ \t\u3000,，、،;；]/;
  let at = from;
  while (at < limit && gap.test(text[at])) at++;
  while (at > limit && gap.test(text[at - 1])) at--;
  return at;
}

function before(
  text: string,
  start: number,
  left: Neighbour | undefined,
  separator: string,
  isColumn: boolean,
) {
  const leftEnd = left?.end ?? 0;
  const barrier = [...text.slice(leftEnd, start).matchAll(new RegExp(BARRIER, 'g'))].at(-1);
  const from = gapEnd(
    text,
    start,
    barrier ? leftEnd + barrier.index + barrier[0].length : leftEnd,
    separator,
  );
  const [between, gap] = [text.slice(leftEnd, from), text.slice(from, start)];
  const marks = gap.match(MARK) ?? [];
  const space = /^[,;]$/.test(separator) ? '' : ' ';

  if (left?.isFinished && between === '') {
    const plain = /[。！？]/.test(text[from - 1]) ? '' : ' ';
    return { start: from, lead: /^[\r\n]+$/.test(separator) ? separator : plain };
  }
  // The full stop that closes a list moves to its new end.
  if (left && /^ ?[.。]$/.test(between)) return { start: leftEnd, lead: separator, stop: between };
  if ((left && between === '') || (/[A-Z]$/.test(between) && gap.startsWith(','))) {
    const [mark] = marks;
    if (
      !mark ||
      isColumn ||
      (separator[0] === ';' && mark !== ';') ||
      !/[,，、،;；\r\n]/.test(separator) ||
      /^\r?\n./.test(separator)
    )
      return { start: from, lead: separator };
    if (marks.length === 1 && !gap.endsWith(mark)) return { start, lead: '' };
    return { start: from, lead: mark + (/[,;]/.test(mark) ? space : '') };
  }
  const indent = /^\s*/.exec(gap)?.[0] ?? '';
  const isRunTogether = indent === '' && (ENDS_IN_BARRIER.test(between) || /[:-]$/.test(between));
  return { start: from + indent.length, lead: isRunTogether ? ' ' : '' };
}

function after(text: string, end: number, right: Neighbour | undefined, separator: string) {
  if (STARTS_WITH_BARRIER.test(text.slice(end, right?.start))) return { end, trail: ' ' };
  const to = gapEnd(text, end, right?.start ?? end, separator);
  const gap = text.slice(end, to);
  const isParted = gap.search(MARK) >= 0 && (separator.search(MARK) >= 0 || LINE_END.test(separator));
  return to === right?.start && !isParted ? { end: to, trail: separator } : { end, trail: '' };
}

/** Nothing inside a mark such as `BREAK` or `---`, which a keyword would cut in two. */
export function openingAt(
  text: string,
  [start, end]: [number, number],
  neighbours: Neighbour[],
  separator: string,
): Opening | undefined {
  const left = neighbours.findLast((neighbour) => neighbour.end <= start);
  const right = neighbours.find((neighbour) => neighbour.start >= end);
  const from = left?.end ?? 0;
  const barriers = [...text.slice(from, right?.start).matchAll(new RegExp(BARRIER, 'g'))].map(
    ({ 0: mark, index }) => ({ start: from + index, end: from + index + mark.length }),
  );
  if ([...barriers, ...neighbours].some((span) => span.start < start && end < span.end)) return undefined;
  // In a longer list of one keyword a line, a comma is read as part of its line's keyword.
  const isColumn = /^[\r\n]+$/.test(separator) && neighbours.length >= SHORTEST_COLUMN;
  const [lineBefore, lineAfter] = [
    text.slice(from, start).split(LINE_END).at(-1),
    text.slice(end, right?.start).split(LINE_END)[0],
  ];
  if (RULE.test(lineBefore + lineAfter)) return undefined;
  const { stop = '', ...opening } = before(text, start, left, separator, isColumn);
  const closing = after(text, end, right, separator);
  return { ...opening, end: closing.end, trail: closing.trail || stop, separator };
}
