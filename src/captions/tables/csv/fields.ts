import { overLimit } from '../../limits';
import type { Span } from '../../splice';
import { isMediaName } from '../columns';
import { lineEnd } from '../lines';
import { DOUBLED_QUOTES, type Passage, PLAIN, textOf } from '../spelling';

// CSV libraries give no place for a field, and read on to the file's end after a quote that is never closed.

/** More than a spreadsheet has columns, or a caption of the greatest length has commas. */
const MAX_CELLS = 300_000;

export interface Dialect {
  delimiter: string;
  /** False in Flickr's files, where a quote is just a character. */
  hasQuoting: boolean;
}

/** Its span takes in the quotes, and any spaces around them. */
export interface CsvField extends Span {
  text: string;
  /** Without the quotes. */
  passage: Passage;
  isUnclosed?: boolean;
}

export function plainField(text: string, start: number, end: number): CsvField {
  const raw = text.slice(start, end);
  return { text: raw, passage: { raw, start, spelling: PLAIN }, start, end };
}

export function looksLikeRow(line: string, delimiter: string): boolean {
  const values = line.split(delimiter);
  return values.length > 1 && values.some((value) => isMediaName(value.replaceAll('"', '').trim()));
}

function skipSpaces(text: string, from: number): number {
  let at = from;
  while (text[at] === ' ') at++;
  return at;
}

/** Undefined where the quotes are part of the text, as in `"Stop" is on the sign`. */
function quotedField(
  text: string,
  start: number,
  open: number,
  endOfLine: number,
  delimiter: string,
): CsvField | undefined {
  const field = (close: number, end: number): CsvField => {
    const passage = { raw: text.slice(open + 1, close), start: open + 1, spelling: DOUBLED_QUOTES };
    return { text: textOf(passage), passage, start, end };
  };
  let close = text.indexOf('"', open + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  const end = skipSpaces(text, close + 1);
  const isClosed = close >= 0 && (end === text.length || `${delimiter}\r\n`.includes(text[end]));
  if (close >= 0 && close < endOfLine) {
    if (isClosed) return field(close, end);
    if (text[close - 1] !== '\\' && text[close - 1] !== delimiter) return undefined;
  } else if (isClosed) {
    const lines = text.slice(endOfLine, close).split(/[\r\n]+/);
    if (!lines.some((line) => looksLikeRow(line, delimiter))) return field(close, end);
  }
  return { ...field(endOfLine, endOfLine), isUnclosed: true };
}

/** The fields of the row that starts here: at least one. A quote that is never closed costs only its line. */
export function readFields(text: string, from: number, { delimiter, hasQuoting }: Dialect): CsvField[] {
  const fields: CsvField[] = [];
  let endOfLine = lineEnd(text, from);
  for (let start = from; start <= endOfLine; ) {
    const open = skipSpaces(text, start);
    let field =
      hasQuoting && text[open] === '"' ? quotedField(text, start, open, endOfLine, delimiter) : undefined;
    if (!field) {
      const length = text.slice(start, endOfLine).indexOf(delimiter);
      field = plainField(text, start, length < 0 ? endOfLine : start + length);
    }
    if (fields.push(field) > MAX_CELLS) throw overLimit('A row has', MAX_CELLS, 'cells');
    if (field.end > endOfLine) endOfLine = lineEnd(text, field.end);
    start = field.end + 1;
  }
  return fields;
}

export const endOf = (fields: CsvField[]) => (fields.at(-1) as CsvField).end;
export const isQuoted = (field: CsvField | undefined) => field?.passage.spelling === DOUBLED_QUOTES;
export const isFilled = (field: CsvField) => field.text.trim() !== '';
