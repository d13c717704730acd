import { parseCaption } from '../../caption';
import { fileColumns, headingOf, isMediaName, type Meaning, meaningOf } from '../columns';
import { nextLine } from '../lines';
import { type CsvField, type Dialect, endOf, isFilled, isQuoted, readFields } from './fields';

export interface CsvLayout extends Dialect {
  /** Where the rows start, after any title and header. */
  body: number;
  header?: CsvField[];
  width: number;
  nameColumn: number;
  /** The columns of control pictures. */
  controls?: number[];
  columns: { index: number; label: string; meaning: Meaning }[];
}

type CsvColumns = Omit<CsvLayout, keyof Dialect>;

const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_LENGTH = 64 * 1024;
const SAMPLE_ROWS = 60;
const SEP_LINE = /^"?sep=([^\r\n])"?[,;\t]*(?:\r\n|\r|\n)/i;
/** Flickr's `photo.jpg#0`. */
export const CAPTION_NUMBER = /(?<=\.\w+)#\d+$/;
const NO_CAPTION =
  /^(?:[^\p{L}]*|train|test|val|valid|validation|dev|true|false|[\da-f-]{16,}|\w+:\/\/\S+)$/iu;

const valueAt = (row: CsvField[], column: number) => row[column]?.text.trim() ?? '';
const hasName = (row: CsvField[]) => row.some(({ text }) => isMediaName(text.trim()));

function sampleRows(text: string, from: number, dialect: Dialect): CsvField[][] {
  const rows: CsvField[][] = [];
  for (let start = from; start < text.length && rows.length < SAMPLE_ROWS; ) {
    const row = readFields(text, start, dialect);
    if (row.some(isFilled)) rows.push(row);
    start = nextLine(text, endOf(row));
  }
  return rows;
}

/** The first rows, by their headers, as each delimiter would part them. */
export function sampleTables(text: string): Record<string, string>[][] {
  return DELIMITERS.map((delimiter) => {
    const [header, ...rows] = sampleRows(text, 0, { delimiter, hasQuoting: true });
    return rows.map((row) =>
      Object.fromEntries(header.map((_, at) => [valueAt(header, at), valueAt(row, at)])),
    );
  });
}

/** Several sentences for each picture, a row each, are a corpus such as Flickr8k: a short one is no keyword. */
function isCorpus(rows: CsvField[][], names: number, column: number): boolean {
  if (new Set(rows.map((row) => valueAt(row, names))).size > rows.length / 2) return false;
  const prose = rows.filter((row) => parseCaption(valueAt(row, column))?.sentences.length);
  return prose.length > rows.length / 2;
}

function underHeader(text: string, header: CsvField[], rows: CsvField[][]): CsvColumns | undefined {
  const labels = header.map((field) => field.text.trim());
  const isNumbered = labels.includes('comment_number');
  const columns = labels.flatMap((label, index) => {
    const meaning = isNumbered && label === 'comment' ? 'sentence' : meaningOf(label);
    return meaning ? { index, label, meaning } : [];
  });
  if (columns.length === 0 || labels.length < 2) return undefined;
  const files = fileColumns(labels.map(headingOf), (column) =>
    rows.some((row) => isMediaName(valueAt(row, column))),
  );
  if (!files || columns.some(({ index }) => index === files.names)) return undefined;
  const { names, controls } = files;
  for (const column of columns) {
    if (column.meaning === 'text' && isCorpus(rows, names, column.index)) column.meaning = 'sentence';
  }
  return {
    body: nextLine(text, endOf(header)),
    header,
    width: header.length,
    nameColumn: names,
    controls,
    columns,
  };
}

function withoutHeader(sample: CsvField[][], delimiter: string): CsvColumns | undefined {
  const first = sample.findIndex(hasName);
  const top = sample[first];
  // A header that names no captions stands over something else: classes, boxes, sizes.
  if (!top || (sample[first - 1]?.filter(isFilled).length ?? 0) > 1) return undefined;
  const names = top.findIndex(({ text }) => isMediaName(text.trim()));
  const rows = sample.slice(first).filter((row) => isMediaName(valueAt(row, names)));
  if (rows.length < (sample.length - first) / 2) return undefined;
  const widest = Math.max(...rows.map((row) => row.length));
  const lengths = Array.from({ length: widest }, (_, column) => {
    const values = rows.map((row) => valueAt(row, column));
    return values.filter((value) => !NO_CAPTION.test(value) && !isMediaName(value)).join('').length;
  });
  const numbers = top.filter(({ text }) => /^\s*-?[\d.]+\s*$/.test(text));
  if (numbers.length >= 4 || lengths.every((length) => length === 0)) return undefined;

  const partsKeywords = delimiter === ',' || delimiter === ';';
  const index = partsKeywords ? lengths.findIndex(Boolean) : lengths.indexOf(Math.max(...lengths));
  const hasMoreColumns =
    !partsKeywords ||
    names > index ||
    (lengths.at(-1) === 0 && rows.every((row) => row.length === widest)) ||
    rows.some((row) => isQuoted(row[index]) && row.length > index + 1);
  const isProse = CAPTION_NUMBER.test(valueAt(top, names)) || isCorpus(rows, names, index);
  return {
    body: (top[0] as CsvField).start,
    width: hasMoreColumns ? widest : index + 1,
    nameColumn: names,
    columns: [{ index, label: `column ${index + 1}`, meaning: isProse ? 'sentence' : 'text' }],
  };
}

/** Looks at the start of the text alone. Undefined if it shows no column of names, or none of captions. */
export function layoutOf(whole: string): CsvLayout | undefined {
  const text = whole.slice(0, SAMPLE_LENGTH);
  const stated = SEP_LINE.exec(text);
  const hasQuoting = !/^[^\t\r\n"]+\.\w+#\d+\t/.test(text);
  const samples = (stated?.[1] ? [stated[1]] : DELIMITERS).map((delimiter) => {
    const dialect = { delimiter, hasQuoting };
    return { dialect, rows: sampleRows(text, stated?.[0].length ?? 0, dialect) };
  });
  const headed = samples.flatMap(({ dialect, rows }) => {
    const firstNamed = rows.findIndex(hasName);
    return rows.slice(0, firstNamed < 0 ? undefined : firstNamed).flatMap((header, index) => {
      const columns = underHeader(text, header, rows.slice(index + 1));
      return columns ? { ...dialect, ...columns, isSure: firstNamed >= 0 } : [];
    });
  });
  // A title may read like a header. The real one is the last before the first file name.
  const layout = headed.findLast(({ isSure }) => isSure) ?? headed.sort((a, b) => a.body - b.body)[0];
  if (layout) return layout;
  for (const { dialect, rows } of samples) {
    const columns = withoutHeader(rows, dialect.delimiter);
    if (columns) return { ...dialect, ...columns };
  }
  return undefined;
}
