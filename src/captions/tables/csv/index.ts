import { isMediaName } from '../columns';
import {
  checkRows,
  type Lines,
  lineCounter,
  lineEnd,
  lineStart,
  linesAfter,
  nextLine,
  withoutLines,
} from '../lines';
import type { PlacedRecord, Table, TableRecord, TableSyntax } from '../table';
import { type CsvField, endOf, isFilled, isQuoted, looksLikeRow, readFields } from './fields';
import { type CsvLayout, layoutOf } from './layout';
import { cellsOf, fitFields, nameOf, placeRow, spellField } from './row';

/** How far above the cursor a cell of several lines may start. */
const MAX_CELL_LINES = 200;

function faultOf(fields: CsvField[], fitted: CsvField[] | undefined, layout: CsvLayout): string | undefined {
  if (fields.some(({ isUnclosed }) => isUnclosed)) return 'has a quote that is not closed, or not doubled';
  if (!fitted) return 'has more cells than the table has columns';
  const isNameless =
    nameOf(fields, layout) === '' && cellsOf(fields, layout).some(({ content }) => content.trim());
  return isNameless ? 'names no file' : undefined;
}

function open(text: string): Table | undefined {
  const layout = layoutOf(text);
  if (!layout) return undefined;
  checkRows(text);
  const { header, delimiter, columns } = layout;
  const records: TableRecord[] = [];
  const places: Lines[] = [];
  const faults: string[] = [];
  const damaged = new Set<string>();
  const controls: string[] = [];
  const lineAt = lineCounter(text);
  // Tables that were joined end to end have their header again.
  const headerName = header && nameOf(header, layout);
  const fittedAt = (start: number) => fitFields(text, readFields(text, start, layout), layout) as CsvField[];
  let last = header ?? [];

  for (let next = layout.body; next < text.length; ) {
    const start = next;
    const fields = readFields(text, start, layout);
    next = nextLine(text, endOf(fields));
    if (!fields.some(isFilled)) continue;
    last = fields;
    const name = nameOf(fields, layout);
    const fitted = fitFields(text, fields, layout);
    const fault = faultOf(fields, fitted, layout);
    if (fault) {
      faults.push(`Line ${lineAt(start)} ${fault}.`);
      damaged.add(name);
    } else if (fitted && name !== '' && name !== headerName) {
      places.push({ name, start, end: next });
      for (const column of layout.controls ?? []) controls.push(fitted[column]?.text.trim() ?? '');
      records.push({ name, cells: cellsOf(fitted, layout), place: () => placeRow(fittedAt(start), layout) });
    }
  }

  const blanks = cellsOf([], layout);
  const quotes = isQuoted(last[layout.nameColumn]);
  return {
    records,
    faults,
    damaged,
    controls: controls.filter(isMediaName),
    blanks,
    spell(name, contents) {
      const values = Array<string>(layout.width).fill('');
      values[layout.nameColumn] = name;
      blanks.forEach((cell, position) => {
        values[columns[position]?.index as number] = contents.get(cell) ?? '';
      });
      return values.map((value) => spellField(value, layout, quotes)).join(delimiter);
    },
    remove: (names) => withoutLines(places, names),
    append: (rows) => linesAfter(text, endOf(last), rows),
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
