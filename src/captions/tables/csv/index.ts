/** The CSV and TSV syntax of caption tables. */

import { isDeepStrictEqual } from 'node:util';
import type { Splice } from '../../splice';
import { isMediaName } from '../columns';
import {
  checkRows,
  followLines,
  type LineReading,
  type LineRecord,
  lineCounter,
  lineEnd,
  lineStart,
  linesAfter,
  nextLine,
  withoutLines,
} from '../lines';
import { DOUBLED_QUOTES, rewrite } from '../spelling';
import type { Cell, PlacedCell, PlacedRecord, Table, TableSyntax } from '../table';
import { type CsvField, endOf, isFilled, isQuoted, looksLikeRow, plainField, readFields } from './fields';
import { CAPTION_NUMBER, type CsvLayout, layoutOf } from './layout';

/** Whether the last column is a caption, which may then hold the delimiter with no quotes. */
function runsOn({ columns, width, delimiter }: CsvLayout, index: number): boolean {
  return index === width - 1 && columns.at(-1)?.index === index && delimiter !== '\t';
}

/** Joins fields past the last column to it. Undefined if they cannot belong there. `typed` is the cursor. */
function fitFields(text: string, fields: CsvField[], layout: CsvLayout, typed = -1): CsvField[] | undefined {
  const index = layout.width - 1;
  const last = fields.findLastIndex((field) => isFilled(field) || field.start <= typed);
  const [from, to] = [fields[index], fields[last]];
  if (last <= index || !from || !to) return fields;
  if (!runsOn(layout, index) || isQuoted(from)) return undefined;
  return [...fields.slice(0, index), plainField(text, from.start, to.end), ...fields.slice(last + 1)];
}

export function nameOf(fields: CsvField[], layout: CsvLayout): string {
  return fields[layout.nameColumn]?.text.trim().replace(CAPTION_NUMBER, '') ?? '';
}

export function cellsOf(fields: CsvField[], { columns }: CsvLayout): Cell[] {
  return columns.map(({ index, label, meaning }) => ({
    column: label,
    meaning,
    content: fields[index]?.text ?? '',
  }));
}

/** A value for a field that has no quotes yet, with them if it needs them or its neighbours have them. */
function spellField(value: string, { delimiter, hasQuoting }: CsvLayout, quotes = false): string {
  const breaksRow = value.includes(delimiter) || /[\r\n]/.test(value);
  if (hasQuoting)
    return quotes || breaksRow || value.includes('"') ? `"${DOUBLED_QUOTES.write(value)}"` : value;
  if (breaksRow) throw new Error('This table cannot hold a tab or a line break in a caption.');
  return value;
}

function rewriteField({ passage, text, start, end }: CsvField, value: string, layout: CsvLayout): Splice {
  if (passage.spelling === DOUBLED_QUOTES) return rewrite(passage, value);
  // A field that did without quotes, though it had such a character, goes on doing so.
  const staysBare =
    !/^ *"|[\r\n]/.test(value) &&
    [layout.delimiter, '"'].every((mark) => !value.includes(mark) || text.includes(mark));
  return { start, end, text: staysBare ? value : spellField(value, layout) };
}

function placeRow(fields: CsvField[], layout: CsvLayout): PlacedRecord {
  const { delimiter, columns } = layout;
  const name = nameOf(fields, layout);
  const cells = cellsOf(fields, layout).map((cell, position): PlacedCell => {
    const { index } = columns[position];
    const field = fields[index];
    const admits = (typed: string) =>
      isQuoted(field) || (!/^"|[\r\n]/.test(typed) && (runsOn(layout, index) || !typed.includes(delimiter)));
    return { ...cell, passage: field?.passage, admits };
  });
  return {
    name,
    cells,
    write(contents) {
      let width = fields.length;
      return cells.flatMap((cell, position) => {
        const [index, content] = [columns[position].index, contents.get(cell)];
        const field = fields[index];
        if (content === undefined) return [];
        if (field) return rewriteField(field, content, layout);
        const text =
          delimiter.repeat(index + 1 - width) + spellField(content, layout, fields.every(isQuoted));
        width = index + 1;
        return { start: endOf(fields), end: endOf(fields), text };
      });
    },
    rename(to) {
      const field = fields[layout.nameColumn];
      const renamed = field.text.replace(name, () => to);
      return [rewriteField(field, renamed, layout)];
    },
  };
}

/** How far above the cursor a cell of several lines may start. */
const MAX_CELL_LINES = 200;

function faultOf(fields: CsvField[], fitted: CsvField[] | undefined, layout: CsvLayout): string | undefined {
  if (fields.some(({ isUnclosed }) => isUnclosed)) return 'has a quote that is not closed, or not doubled';
  if (!fitted) return 'has more cells than the table has columns';
  const isNameless =
    nameOf(fields, layout) === '' && cellsOf(fields, layout).some(({ content }) => content.trim());
  return isNameless ? 'names no file' : undefined;
}

function readRows(text: string, from: number, layout: CsvLayout, place: LineRecord['place']): LineReading {
  const reading: LineReading = { records: [], faults: [], damaged: new Set(), controls: [] };
  const lineAt = lineCounter(text);
  // Tables that were joined end to end have their header again.
  const headerName = layout.header && nameOf(layout.header, layout);
  for (let next = from; next < text.length; ) {
    const start = next;
    const fields = readFields(text, start, layout);
    next = nextLine(text, endOf(fields));
    reading.looksAhead ||= fields.some(({ isUnclosed }) => isUnclosed);
    if (!fields.some(isFilled)) continue;
    reading.last = { start, end: endOf(fields) };
    const name = nameOf(fields, layout);
    const fitted = fitFields(text, fields, layout);
    const fault = faultOf(fields, fitted, layout);
    if (fault) {
      reading.faults.push(`Line ${lineAt(start)} ${fault}.`);
      reading.damaged.add(name);
    } else if (fitted && name !== '' && name !== headerName) {
      const controls = layout.controls?.map((column) => fitted[column]?.text.trim() ?? '') ?? [];
      reading.controls.push(...controls.filter(isMediaName));
      reading.records.push({ name, cells: cellsOf(fitted, layout), start, end: next, place });
    }
  }
  return reading;
}

function open(first: string): Table | undefined {
  const found = layoutOf(first);
  if (!found) return undefined;
  checkRows(first);
  const layout = found;
  const { header = [], delimiter, columns, body } = layout;
  let text = first;
  function place(this: LineRecord): PlacedRecord {
    return placeRow(fitFields(text, readFields(text, this.start, layout), layout) as CsvField[], layout);
  }
  const whole = readRows(text, body, layout, place);
  const lastRow = () => (whole.last ? readFields(text, whole.last.start, layout) : header);
  const blanks = cellsOf([], layout);
  return {
    ...whole,
    blanks,
    spell(name, contents) {
      const quotes = isQuoted(lastRow()[layout.nameColumn]);
      const values = Array<string>(layout.width).fill('');
      values[layout.nameColumn] = name;
      for (const [at, cell] of blanks.entries()) values[columns[at].index] = contents.get(cell) ?? '';
      return values.map((value) => spellField(value, layout, quotes)).join(delimiter);
    },
    remove: (names) => withoutLines(whole.records, names),
    append: (rows) => linesAfter(text, endOf(lastRow()), rows),
    follow(next, difference) {
      if (!isDeepStrictEqual(layoutOf(next), layout)) return undefined;
      const replaced = followLines(whole, { old: text, text: next, body }, difference, (before, after) => [
        readRows(before, 0, layout, place),
        readRows(after, 0, layout, place),
      ]);
      if (replaced) text = next;
      return replaced;
    },
  };
}

/** The nearest line at or above the cursor that surely starts a row, or else the cursor's own. */
function rowAbove(text: string, offset: number, { body, delimiter }: CsvLayout): number {
  let start = lineStart(text, offset);
  for (let lines = 0; lines < MAX_CELL_LINES; lines++) {
    if (start <= body) return body;
    if (looksLikeRow(text.slice(start, lineEnd(text, start)), delimiter)) return start;
    start = lineStart(text, start - (text.startsWith('\r\n', start - 2) ? 2 : 1));
  }
  return lineStart(text, offset);
}

function recordAt(text: string, offset: number): PlacedRecord | undefined {
  const layout = layoutOf(text);
  if (!layout || offset < layout.body) return undefined;
  let fields = readFields(text, rowAbove(text, offset, layout), layout);
  while (endOf(fields) < offset) fields = readFields(text, nextLine(text, endOf(fields)), layout);
  const fitted = fitFields(text, fields, layout, offset);
  return fitted && nameOf(fitted, layout) !== '' ? placeRow(fitted, layout) : undefined;
}

/** `delimiter` is for a new file. One that exists shows its own. */
export function csvSyntax(delimiter: string): TableSyntax {
  return { seed: `file_name${delimiter}text\n`, open, recordAt };
}
