import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { MAX_TABLE_BYTES } from '../../captions/limits';
import { checkRows } from '../../captions/tables/lines';
import { parsedInTime } from '../../captions/time-limit';
import { isRecordsFile, type Records, type RecordsOptions } from '../../protocol/records';
import { readCsv, readJson, readObjects, recordsOf } from '../../records/index';
import { readText, reasonOf } from '../../scan/files';

const JSON_FILE = /\.(?:jsonl?|ndjson)$/i;

function tableAt(path: string, encoding?: string) {
  try {
    const text = readText(path, MAX_TABLE_BYTES, encoding);
    checkRows(text);
    return JSON_FILE.test(path) ? readJson(text) : parsedInTime(text, () => readCsv(text));
  } catch (error) {
    throw new Error(`${path}: ${reasonOf(error)}`);
  }
}

/** Opens a JSONL, JSON, CSV or TSV file, or a program's own objects, as a collection. Nothing is ever written. */
export async function openRecords(
  source: string | Iterable<object>,
  options: RecordsOptions = {},
): Promise<Records> {
  if (typeof source !== 'string') return recordsOf(readObjects(source), '', options);
  if (!isRecordsFile(source)) throw new Error(`${source} is no .jsonl, .json, .csv or .tsv file.`);
  const file = await stat(source).catch(() => undefined);
  if (!file?.isFile()) throw new Error(`There is no file ${source}.`);
  const table = tableAt(source, options.encoding);
  if (table.rowNumbers.length === 0 && table.faults.length > 0)
    throw new Error(`${source} holds no records. ${table.faults[0].message}`);
  return recordsOf(table, basename(source), options);
}
