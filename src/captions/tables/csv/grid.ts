// For delimited text that is only read. What is edited needs the places that csv-fields.ts finds.
import Papa from 'papaparse';

const DELIMITERS = ['\t', ';', ',', '|'];
const SEP_LINE = /^"?sep=([^\n])"?[,;\t]*\n/i;
const FENCE = /^```.*\n|\n```\s*$/g;
const NUMBER = /^\s*[-+]?\d[\d.,]*\s*$/;
const SAMPLE_LENGTH = 64 * 1024;
/** A stray quote costs a scan of the rest of the text, so after this many each line is read by itself. */
const MAX_STRAY_QUOTES = 50;

const parse = (text: string, delimiter: string) => Papa.parse<string[]>(text, { delimiter, newline: '\n' });
export const isFilled = (cell: string) => cell.trim() !== '';

/** How far down a header is looked for. */
const MOST_TITLES = 10;
const filledIn = (row: string[]) => row.filter(isFilled).length;

/** Titles, notes and group names fill at most half of the columns, above a header that names them all. */
function withoutTitles(rows: string[][]): string[][] {
  const top = rows.slice(0, MOST_TITLES + 1);
  const width = Math.max(0, ...top.map((row) => row.findLastIndex(isFilled) + 1));
  const first = top.findIndex((row) => !isFilled(row[0]) || 2 * filledIn(row) > width);
  const isHeader =
    first > 0 && filledIn(top[first]) === width && top[first].every((cell) => !NUMBER.test(cell));
  return isHeader && rows.length > first + 1 ? rows.slice(first) : rows;
}

/** The one that gives most rows as many cells as the header. */
function delimiterOf(text: string): string {
  // A quote opens a cell only right after the delimiter.
  const candidates = text.includes(', "') ? [', ', ...DELIMITERS] : DELIMITERS;
  const fits = candidates.map((delimiter) => {
    const sample = parse(text.slice(0, SAMPLE_LENGTH), delimiter).data.filter((row) => row.some(isFilled));
    const [header = [], ...rows] = withoutTitles(sample);
    const alike = rows.filter((row) => row.length === header.length).length;
    return header.length > 1 ? (alike + 1) * Math.log(1 + header.length) : 0;
  });
  return fits.some(Boolean) ? candidates[fits.indexOf(Math.max(...fits))] : '\t';
}

/** A line whose quotes do not pair up is taken literally, and so swallows none of the lines after it. */
function rowsOf(text: string, delimiter: string): string[][] {
  const rows: string[][] = [];
  const addLine = (line: string) => {
    const { data, errors } = parse(line, delimiter);
    rows.push(errors.length > 0 ? line.split(delimiter) : (data[0] ?? []));
  };
  let rest = text;
  for (let strays = 0; rest !== '' && strays < MAX_STRAY_QUOTES; strays++) {
    let read = 0;
    Papa.parse<string[]>(rest, {
      delimiter,
      newline: '\n',
      step({ data, errors, meta }, parser) {
        if (errors.length > 0) return parser.abort();
        rows.push(data);
        read = meta.cursor;
      },
    });
    const [line] = rest.slice(read).split('\n', 1);
    addLine(line);
    rest = rest.slice(read + line.length + 1);
  }
  for (const [line] of rest.matchAll(/[^\n]+/g)) addLine(line);
  return rows.filter((row) => row.some(isFilled));
}

/** The rows that have anything in them, from the header on. */
export function readGrid(saved: string): { rows: string[][]; delimiter: string } {
  const lines = saved.replace(/\r\n?/g, '\n').replace(FENCE, '').replace(/^\n+/, '');
  const [stated = '', delimiter = delimiterOf(lines)] = SEP_LINE.exec(lines) ?? [];
  return { rows: withoutTitles(rowsOf(lines.slice(stated.length), delimiter)), delimiter };
}
