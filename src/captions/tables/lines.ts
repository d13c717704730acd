import { checkMemory, MAX_TABLE_ROWS, overLimit } from '../limits';
import type { Span, Splice } from '../splice';
import { LINE_END } from '../text/style';

const REST_OF_LINE = /[^\r\n]*/y;

/** Of memory, measured on JSON Lines: a row, and each character of the text. */
const BYTES_A_ROW = 900;
const BYTES_A_CHARACTER = 4;

/** Throws for a text with too many lines to be read. */
export function checkRows(text: string): void {
  const end = text.includes('\n') ? '\n' : '\r';
  let rows = 0;
  for (let at = text.indexOf(end); at >= 0; at = text.indexOf(end, at + 1))
    if (++rows > MAX_TABLE_ROWS) throw overLimit('It has', MAX_TABLE_ROWS, 'lines');
  checkMemory(BYTES_A_CHARACTER * text.length + BYTES_A_ROW * rows);
}

export function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && text[start - 1] !== '\n' && text[start - 1] !== '\r') start--;
  return start;
}

export function lineEnd(text: string, offset: number): number {
  REST_OF_LINE.lastIndex = offset;
  return REST_OF_LINE.test(text) ? REST_OF_LINE.lastIndex : text.length;
}

/** The start of the line after the one that ends here. */
export function nextLine(text: string, end: number): number {
  return end + (text.startsWith('\r\n', end) ? 2 : 1);
}

/** Gives the line number of offsets, which must come in rising order. */
export function lineCounter(text: string): (offset: number) => number {
  let [line, end] = [1, lineEnd(text, 0)];
  return (offset) => {
    for (; end < offset; line++) end = lineEnd(text, nextLine(text, end));
    return line;
  };
}

/** The lines that a record takes, with their last line end. */
export interface Lines extends Span {
  name: string;
}

export function withoutLines(all: Lines[], names: Set<string>): Splice[] {
  return all.filter(({ name }) => names.has(name)).map(({ start, end }) => ({ start, end, text: '' }));
}

/** New lines after the one that ends at `end`, so that the file ends as it did. */
export function linesAfter(text: string, end: number, lines: string[]): Splice {
  const newLine = LINE_END.exec(text.slice(Math.max(0, lineStart(text, end) - 2)))?.[0] ?? '\n';
  return { start: end, end, text: lines.map((line) => newLine + line).join('') };
}
