/** Tells our exports by their bytes, where no record of them has come along. */

import Papa from 'papaparse';
import { parseJson } from '../../captions/json';

const COCO = /^\{\n "info": \{\},\n "licenses": \[\],\n "images": \[\n {2}\{\n {3}"id": 1,\n/;
const COCO_KEY =
  /^ +"(?!(?:info|licenses|images|annotations|id|file_name|width|height|image_id|caption|language)")/m;
const COLUMNS = /^file_name,text,tags(?:,text_([\w-]+),tags_\1)*$/;
const SPREADSHEET = /^\ufeff(.*)\r\n/;

/** Whether a file that starts so could be an export, also one that another program has saved since. */
export const mayBeExport = (head: string) =>
  (head.includes('file_name') && head.includes('tags')) || head.includes('"licenses"');

/** Whether a text is laid out exactly as an export, by this or an earlier version. */
export function hasExportShape(text: string): boolean {
  if (COCO.test(text)) return !COCO_KEY.test(text);
  if (text.startsWith('{"file_name":')) return text.trimEnd().split('\n').every(isExportedLine);
  if (COLUMNS.test(SPREADSHEET.exec(text)?.[1] ?? '')) return true;
  if (!COLUMNS.test(text.slice(0, text.indexOf('\n')))) return false;
  const [header, ...rows] = Papa.parse<string[]>(text.trimEnd(), { delimiter: ',' }).data;
  return rows.every(
    (row) =>
      row.length === header.length && (row[2].startsWith('["') || repeats(row[1], row[2].split(/, ?/))),
  );
}

function isExportedLine(line: string): boolean {
  const row = parseJson(line) as Record<string, unknown> | undefined;
  if (!row || JSON.stringify(row) !== line || !COLUMNS.test(Object.keys(row).join())) return false;
  return typeof row.text === 'string' && Array.isArray(row.tags) && repeats(row.text, row.tags.map(String));
}

/** Other people's tables have these columns too, but only ours repeat the tags in the text, where commas allow. */
const repeats = (text: string, tags: string[]) =>
  tags.every((tag) => text.includes(tag)) || tags.some((tag) => /[,，、]/.test(tag));
