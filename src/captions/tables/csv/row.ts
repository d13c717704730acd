import type { Splice } from '../../splice';
import { DOUBLED_QUOTES, respell } from '../spelling';
import type { Cell, PlacedCell, PlacedRecord } from '../table';
import { type CsvField, endOf, isFilled, isQuoted, plainField } from './fields';
import { CAPTION_NUMBER, type CsvLayout } from './layout';

/** Whether the last column is a caption, which may then hold the delimiter with no quotes. */
function runsOn({ columns, width, delimiter }: CsvLayout, index: number): boolean {
  return index === width - 1 && columns.at(-1)?.index === index && delimiter !== '\t';
}

/** Joins fields past the last column to it. Undefined if they cannot belong there. `typed` is the cursor. */
export function fitFields(
  text: string,
  fields: CsvField[],
  layout: CsvLayout,
  typed = -1,
): CsvField[] | undefined {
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
export function spellField(value: string, { delimiter, hasQuoting }: CsvLayout, quotes = false): string {
  const breaksRow = value.includes(delimiter) || /[\r\n]/.test(value);
  if (hasQuoting)
    return quotes || breaksRow || value.includes('"') ? `"${DOUBLED_QUOTES.write(value)}"` : value;
  if (breaksRow) throw new Error('This table cannot hold a tab or a line break in a caption.');
  return value;
}

function rewrite({ passage, text, start, end }: CsvField, value: string, layout: CsvLayout): Splice {
  if (passage.spelling === DOUBLED_QUOTES) {
    return { start: passage.start, end: passage.start + passage.raw.length, text: respell(passage, value) };
  }
  // A field that did without quotes, though it had such a character, goes on doing so.
  const staysBare =
    !/^ *"|[\r\n]/.test(value) &&
    [layout.delimiter, '"'].every((mark) => !value.includes(mark) || text.includes(mark));
  return { start, end, text: staysBare ? value : spellField(value, layout) };
}

export function placeRow(fields: CsvField[], layout: CsvLayout): PlacedRecord {
  const { delimiter, columns } = layout;
  const name = nameOf(fields, layout);
  const indexes = columns.map(({ index }) => index);
  const cells = cellsOf(fields, layout).map((cell, position): PlacedCell => {
    const index = indexes[position] as number;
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
        const [index, content] = [indexes[position] as number, contents.get(cell)];
        const field = fields[index];
        if (content === undefined) return [];
        if (field) return rewrite(field, content, layout);
        const text =
          delimiter.repeat(index + 1 - width) + spellField(content, layout, fields.every(isQuoted));
        width = index + 1;
        return { start: endOf(fields), end: endOf(fields), text };
      });
    },
    rename(to) {
      const field = fields[layout.nameColumn] as CsvField;
      return [
        rewrite(
          field,
          field.text.replace(name, () => to),
          layout,
        ),
      ];
    },
  };
}
