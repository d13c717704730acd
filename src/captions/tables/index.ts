import { EXTENSIONS, hasExtension } from '../../protocol/file-kinds';
import type { Format } from '../format';
import { MAX_TABLE_BYTES } from '../limits';
import { meaningOf, nameRank } from './columns';
import { csvSyntax } from './csv/index';
import { layoutOf } from './csv/layout';
import { jsonTable } from './json/document';
import { isJsonLines, jsonLines } from './json/lines';
import { jsonSidecar } from './json/sidecar';
import { isReport, keysIn, readsAsReport } from './reports';
import type { TableSyntax } from './table';
import { formatWith } from './table-format';

/** img2dataset and gallery-dl put EXIF data and a post's comments beside the caption. */
const MAX_SIDECAR_BYTES = 4 * 1024 * 1024;

const HEAD_LENGTH = 8 * 1024;

/** The start of a text says which syntax it has. Another program's report has none. */
function tableFormat(syntaxOf: (head: string) => TableSyntax): Format {
  function syntaxFor(text: string): TableSyntax | undefined {
    const head = text.slice(0, HEAD_LENGTH);
    return readsAsReport(head) ? undefined : syntaxOf(head);
  }
  const syntax: TableSyntax = {
    seed: syntaxOf('').seed,
    open: (text) => syntaxFor(text)?.open(text),
    recordAt: (text, offset) => syntaxFor(text)?.recordAt(text, offset),
  };
  return formatWith(syntax, 'table', MAX_TABLE_BYTES);
}

const lines = tableFormat(() => jsonLines);
const json = tableFormat((head) => (isJsonLines(head) ? jsonLines : jsonTable));

const FORMATS: [string[], Format][] = [
  [EXTENSIONS.jsonLines, lines],
  [EXTENSIONS.json, json],
  [EXTENSIONS.csv, tableFormat(() => csvSyntax(','))],
  [[...EXTENSIONS.tsv, '.txt'], tableFormat(() => csvSyntax('\t'))],
];

export const jsonSidecarFormat = formatWith(jsonSidecar, 'json', MAX_SIDECAR_BYTES);

/** For a file that is no picture's sidecar. */
export function tableFormatOf(path: string): Format | undefined {
  return FORMATS.find(([extensions]) => hasExtension(path, extensions))?.[1];
}

/** Whether a file that starts with `head`, its first 8 KB, is worth reading whole. */
export function mayBeTable(path: string, head: string): boolean {
  const format = tableFormatOf(path);
  if (!format || isReport(path, head)) return false;
  if (format !== lines && format !== json) return layoutOf(head) !== undefined;
  const keys = keysIn(head);
  const hasCaptions = keys.some(meaningOf);
  const hasNames =
    keys.some((key) => nameRank(key) < Infinity) ||
    /\.(?:jpe?g|png|webp|jxl|wav|mp[34]|flac|ogg|m4a|mov|mkv|webm)"/i.test(head);
  // The first rows may be uncaptioned.
  if (format === lines || isJsonLines(head))
    return hasNames && (hasCaptions || /(?:^|[\\/])metadata\.\w+$/i.test(path));
  // COCO's captions come after all its pictures, so only the name tells them from its boxes and masks.
  if (keys.includes('images') && keys.includes('file_name')) {
    return !/(?:^|[\\/])(?:instances|person_keypoints|panoptic|stuff|image_info)_[^\\/]*$/i.test(path);
  }
  if (keys.includes('image_id') && keys.includes('caption')) return true;
  const isByName = /^\s*\{\s*"[^"]+"\s*:\s*\{/.test(head) && /"(?:tags|caption)"\s*:/.test(head);
  return isByName || (/^\s*\[\s*\{/.test(head) && hasCaptions && hasNames);
}
