import stringWidth from 'string-width';
import { printable } from './printable';

export interface OutputColumn<Row> {
  heading: string;
  cell(row: Row): string | number;
  align?: 'right';
}

/** The lines of a table, with columns aligned by their width on a terminal. */
export function table<Row>(columns: OutputColumn<Row>[], rows: Row[]): string[] {
  const padded = columns.map(({ heading, cell, align }, place) => {
    const texts = [heading, ...rows.map((row) => printable(String(cell(row))))];
    // Measuring is slow beyond ASCII, and nothing follows the last column.
    if (!align && place === columns.length - 1) return texts;
    const widths = texts.map((text) => stringWidth(text));
    const widest = widths.reduce((a, b) => Math.max(a, b));
    return texts.map((text, line) => {
      const gap = ' '.repeat(widest - widths[line]);
      return align === 'right' ? gap + text : text + gap;
    });
  });
  return padded[0].map((_, line) =>
    padded
      .map((texts) => texts[line])
      .join('  ')
      .trimEnd(),
  );
}
