import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { decodeText, encodingFor } from '../../captions/index';
import { isRecordsFile, type Records, type RecordsOptions } from '../../protocol/records';
import { readCsv, readJson, readObjects, recordsOf } from '../../records/index';

const MAX_MEGABYTES = 256;
const JSON_FILE = /\.(?:jsonl?|ndjson)$/i;

/** Opens a JSONL, JSON, CSV or TSV file, or a program's own objects, as a collection. Nothing is ever written. */
export async function openRecords(
  source: string | Iterable<object>,
  options: RecordsOptions = {},
): Promise<Records> {
  if (typeof source !== 'string') return recordsOf(readObjects(source), '', options);
  if (!isRecordsFile(source)) throw new Error(`${source} is no .jsonl, .json, .csv or .tsv file.`);
  const file = await stat(source).catch(() => undefined);
  if (!file?.isFile()) throw new Error(`There is no file ${source}.`);
  if (file.size > MAX_MEGABYTES * 2 ** 20)
    throw new Error(`${source} is larger than ${MAX_MEGABYTES} MB, which is the limit for records.`);
  const text = decodeText(await readFile(source), encodingFor(source, options.encoding));
  const table = JSON_FILE.test(source) ? readJson(text) : readCsv(text);
  if (table.rowNumbers.length === 0 && table.faults.length > 0)
    throw new Error(`${source} holds no records. ${table.faults[0].message}`);
  return recordsOf(table, basename(source), options);
}
