import Papa from 'papaparse';
import { isMediaName, nameColumn, nameRank } from '../../captions/tables/columns';
import { readText, statFile } from '../../scan/files';
import { extensionOf } from '../../scan/pairing/file-names';

/** The surest first, for where a shard has several files of its name. */
export const LIST_EXTENSIONS = ['.parquet', '.txt', '.csv', '.tsv', '.jsonl', '.json'];

/** Some three million paths. */
const MOST_BYTES = 2 ** 28;
/** The headers over names without an extension, which rank below those of a caption table. */
const KEY_COLUMNS = ['__key__', 'key', 'name', 'id'];
const KEY_RANK = 10;

function rankOf(header: string): number {
  // clip-retrieval joins the data set's own columns to this one.
  if (header === 'image_path') return -1;
  const key = KEY_COLUMNS.indexOf(header.trim().toLowerCase());
  return key < 0 ? nameRank(header) : KEY_RANK + key;
}

function columnAmong(headers: string[], sample: unknown[] = []): number {
  const ranks = headers.map(rankOf);
  const column = ranks.includes(-1)
    ? ranks.indexOf(-1)
    : nameColumn(ranks, (index) => isMediaName(textOf(sample[index])));
  if (column !== undefined) return column;
  throw new Error(`It has no column of file names, such as image_path, among: ${headers.join(', ')}.`);
}

const textOf = (value: unknown) => String(value ?? '').trim();

/** The name of each row of a shard, in order. Rejects with a message fit to show to the user. */
export async function readNames(path: string): Promise<string[]> {
  const extension = extensionOf(path);
  if (extension === '.parquet') return namesInParquet(path);
  const text = readText(path, MOST_BYTES);
  if (extension === '.csv' || extension === '.tsv')
    return namesInRows(Papa.parse<string[]>(text, { skipEmptyLines: true }).data);
  if (extension === '.json') return namesInValues(parseJson(text, 'It'));
  const lines = text.split(/\r\n?|\n/);
  if (extension === '.jsonl')
    return namesInValues(
      lines.flatMap((line, at) => (line.trim() ? [parseJson(line, `Line ${at + 1}`)] : [])),
    );
  const names = lines.map(textOf).filter(Boolean);
  return names.length > 0 && isHeader([names[0]], [names[1] ?? '']) ? names.slice(1) : names;
}

const isHeader = (first: string[], second: string[]) =>
  !first.some(isMediaName) &&
  (first.some((cell) => rankOf(cell) < Infinity) || (first.length > 1 && second.some(isMediaName)));

function namesInRows(rows: string[][]): string[] {
  const [first = [], second = []] = rows;
  if (!isHeader(first, second)) {
    const column = Math.max(0, first.findIndex(isMediaName));
    return rows.map((row) => textOf(row[column]));
  }
  const column = columnAmong(first, second);
  return rows.slice(1).map((row) => textOf(row[column]));
}

function parseJson(text: string, subject: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`${subject} is not valid JSON.`);
  }
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

function namesInValues(values: unknown): string[] {
  if (!Array.isArray(values)) throw new Error('It is not a JSON array of file names.');
  const sample = values.find(isRecord);
  const key = sample && Object.keys(sample)[columnAmong(Object.keys(sample), Object.values(sample))];
  return values.map((value) => textOf(key !== undefined && isRecord(value) ? value[key] : value));
}

/** Only the one column is read. */
async function namesInParquet(path: string): Promise<string[]> {
  const [parquet, { compressors }] = await Promise.all([
    import('hyparquet'),
    import('hyparquet-compressors'),
  ]);
  const damaged = ({ message }: Error) => {
    throw new Error(`It is truncated, damaged or not a Parquet file (${message}).`);
  };
  statFile(path);
  const file = await parquet.asyncBufferFromFile(path);
  const metadata = await parquet.parquetMetadataAsync(file).catch(damaged);
  const headers = parquet.parquetSchema(metadata).children.map(({ element }) => element.name);
  const header = headers[columnAmong(headers)];
  const rows = await parquet
    .parquetReadObjects({ file, metadata, compressors, columns: [header] })
    .catch(damaged);
  return rows.map((row) => textOf(row[header]));
}
