import { isDeepStrictEqual } from 'node:util';
import { checkMemory, MAX_TABLE_ROWS, overLimit } from '../limits';
import { copyOf, type Difference, type Span, type Splice } from '../splice';
import { LINE_END } from '../text/style';
import type { ReplacedRecords, TableRecord } from './table';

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

/** Its span is the lines that it takes, with their last line end. */
export interface LineRecord extends TableRecord, Span {}

/** What some whole lines of a table hold. */
export interface LineReading {
  records: LineRecord[];
  faults: string[];
  damaged: Set<string>;
  controls: string[];
  /** The last row that has anything in it, without its line end. */
  last?: Span;
  /** Whether a row's reading depends on the lines after it, as with a quote that is not closed. */
  looksAhead?: boolean;
}

/** The records on either side of a change that are read with it, and show whether it brings new fields. */
const MARGIN = 8;
const lineEndsIn = (text: string) => text.match(/\r\n|\r|\n/g)?.length ?? 0;

/**
 * Brings `whole`, the reading of `old` from `body` on, up to date with `text`, by reading the lines around their
 * difference. `read` is given those as they were and as they are, and returns undefined if it cannot vouch for the rest.
 */
export function followLines(
  whole: LineReading,
  { old, text, body }: { old: string; text: string; body: number },
  difference: Difference,
  read: (before: string, after: string) => [before: LineReading, after: LineReading] | undefined,
): ReplacedRecords | undefined {
  const { records } = whole;
  const { growth } = difference;
  if (whole.looksAhead || difference.start < body) return undefined;
  const first = Math.max(0, records.findLastIndex(({ start }) => start < difference.start) - MARGIN);
  const past = records.findLastIndex(({ start }) => start <= difference.end) + 1 + MARGIN;
  const isAtEnd = past >= records.length;
  const [start, end] = [first > 0 ? records[first].start : body, isAtEnd ? old.length : records[past].start];
  if (end - start + Math.max(0, growth) > Math.max(2 ** 16, old.length / 4)) return undefined;
  const texts = [old.slice(start, end), copyOf(text, start, end + growth)] as const;
  const [before, after] = read(...texts) ?? [];
  if (!before || !after?.last || after.records.length === 0 || after.looksAhead) return undefined;
  if (before.faults.length + after.faults.length > 0) return undefined;
  if (!isDeepStrictEqual(before.controls, after.controls)) return undefined;
  // Faults name their lines by number.
  if (whole.faults.length > 0 && !isAtEnd && lineEndsIn(texts[0]) !== lineEndsIn(texts[1])) return undefined;

  const [gone, later] = [records.slice(first, past), records.slice(past)];
  shift([...after.records, after.last], start);
  shift(later, growth);
  if (isAtEnd) whole.last = after.last;
  else if (whole.last) shift([whole.last], growth);
  records.length = first;
  for (const list of [after.records, later]) for (const record of list) records.push(record);
  return { gone, come: after.records };
}

function shift(spans: Span[], by: number): void {
  for (const span of spans) {
    span.start += by;
    span.end += by;
  }
}

export function withoutLines(all: LineRecord[], names: Set<string>): Splice[] {
  return all.filter(({ name }) => names.has(name)).map(({ start, end }) => ({ start, end, text: '' }));
}

/** New lines after the one that ends at `end`, so that the file ends as it did. */
export function linesAfter(text: string, end: number, lines: string[]): Splice {
  const newLine = LINE_END.exec(text.slice(Math.max(0, lineStart(text, end) - 2)))?.[0] ?? '\n';
  return { start: end, end, text: lines.map((line) => newLine + line).join('') };
}
