import Papa from 'papaparse';
import { Table } from './table';

const DELIMITERS = ['\t', ';', ',', '|'];
const SEP_LINE = /^"?sep=([^\n])"?[,;\t]*\n/i;
const SAMPLE_LENGTH = 64 * 1024;
/** A stray quote costs a scan of the rest of the text, so after this many each line is read by itself. */
const MAX_STRAY_QUOTES = 50;

const parse = (text: string, delimiter: string) => Papa.parse<string[]>(text, { delimiter, newline: '\n' });
const isFilled = (cell: string) => cell.trim() !== '';

/** The one that gives most rows as many cells as the header. */
function delimiterOf(text: string): string {
  // A quote opens a cell only right after the delimiter.
  const candidates = text.includes(', "') ? [', ', ...DELIMITERS] : DELIMITERS;
  const fits = candidates.map((delimiter) => {
    const [header = [], ...rows] = parse(text.slice(0, SAMPLE_LENGTH), delimiter).data;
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
  rest.split('\n').forEach(addLine);
  return rows.filter((row) => row.some(isFilled));
}

function namesOf(header: string[]): string[] {
  const names = new Set<string>();
  header.forEach((cell, index) => {
    const name = cell.trim() || `column ${index + 1}`;
    let unique = name;
    for (let copy = 2; names.has(unique); copy++) unique = `${name} ${copy}`;
    names.add(unique);
  });
  return [...names];
}

/** The first row names the fields. */
export function readCsv(saved: string): Table {
  const lines = saved.replace(/\r\n?/g, '\n').replace(/^\n+/, '');
  const [stated = '', delimiter = delimiterOf(lines)] = SEP_LINE.exec(lines) ?? [];
  const [header = [], ...rows] = rowsOf(lines.slice(stated.length), delimiter);
  const table = new Table(delimiter === ';');
  const names = namesOf(header);
  const width = header.findLastIndex(isFilled) + 1;
  for (const name of names.slice(0, width)) table.column(name);
  for (const row of rows) {
    const mismatch = `has ${row.length} of the header's ${width} cells`;
    if (row.slice(names.length).some(isFilled))
      table.leaveOut(`it has ${row.length} cells, and the header ${names.length}.`);
    else {
      const cells = row.flatMap((cell, index) => (isFilled(cell) ? [[names[index], cell] as const] : []));
      table.add(cells, row.length < width ? `${mismatch}. The rest count as missing.` : undefined);
    }
  }
  return table;
}
