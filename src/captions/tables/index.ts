/** Makes a `Format` of each table syntax, and chooses one by a file's name and start. */

import { EXTENSIONS, hasExtension } from '../../protocol/file-kinds';
import type { CaptionRow, Format, Mention } from '../format';
import { checkLength, MAX_TABLE_BYTES } from '../limits';
import { applySplices } from '../splice';
import { entriesOf, takesKeywords } from './cell-parts';
import { meaningOf, nameRank } from './columns';
import { csvSyntax } from './csv/index';
import { layoutOf } from './csv/layout';
import { cursorInRecord } from './cursor';
import { editTable } from './edit-table';
import { jsonTable } from './json/document';
import { isJsonLines, jsonLines } from './json/lines';
import { jsonSidecar } from './json/sidecar';
import { followingOpener, openAfresh } from './open-table';
import { isReport, keysIn, readsAsReport } from './reports';
import { offsetOf } from './spelling';
import type { PlacedRecord, Table, TableSyntax } from './table';

const NAME_SHOWN = 255;

function mentionsIn({ name, cells }: PlacedRecord): Mention[] {
  return cells.flatMap((cell) => {
    const { passage } = cell;
    if (!passage) return [];
    return entriesOf(cell)
      .filter(({ isSentence }) => !isSentence)
      .map(({ text, passage: { start, raw } }) => ({
        name,
        keyword: text,
        start: offsetOf(passage, start),
        end: offsetOf(passage, start + raw.length),
      }));
  });
}

/** A column of sentences in lists is known only by what it holds. */
function hasKeywordColumn({ blanks, records, takesNoKeywords }: Table): boolean {
  if (takesNoKeywords) return false;
  const cells = [...blanks, ...records.slice(0, 100).flatMap((record) => record.cells)];
  const closed = new Set(cells.filter((cell) => !takesKeywords(cell)).map(({ column }) => column));
  return cells.some((cell) => takesKeywords(cell) && (cell.content !== '' || !closed.has(cell.column)));
}

function formatWith(
  syntaxOf: (text: string) => TableSyntax | undefined,
  kind: Format['kind'],
  maxBytes: number,
  opener = openAfresh,
): Format {
  function open(text: string) {
    const syntax = syntaxOf(text);
    return syntax && opener(syntax, text);
  }
  return {
    kind,
    maxBytes,

    read(text) {
      const opened = open(text);
      if (!opened) return undefined;
      const { table } = opened;
      const faults = [...table.faults];
      const rows: CaptionRow[] = [];
      // In a chain of edits, one row's target is the next row's source.
      const controls = [...new Set(table.controls)].filter((name) => !opened.recordsOf(name));
      opened.forEachRow((name, row) => {
        if (!(row instanceof Error)) rows.push(row);
        else if (kind !== 'table') throw row;
        else faults.push(`The row for ${name.slice(0, NAME_SHOWN)}: ${row.message}`);
      });
      return {
        rows,
        ...(faults.length > 0 && { faults }),
        ...(controls.length > 0 && { controls }),
        ...(!hasKeywordColumn(table) && { sentencesOnly: true }),
      };
    },

    edit(text, edits, { style }) {
      const source = text.trim() === '' ? (syntaxOf('')?.seed ?? text) : text;
      const table = open(source);
      if (!table) {
        const reason = 'This file holds no captions, so it was left alone.';
        const refused = new Map([...edits.keys()].map((name) => [name, reason]));
        return { text, changed: new Map(), refused };
      }
      const edited = editTable(source, table, edits, style);
      return edited.changed.size > 0 ? edited : { ...edited, text };
    },

    cursor(text, offset, style) {
      const record = syntaxOf(text)?.recordAt(text, offset);
      for (const { content } of record?.cells ?? []) checkLength(content.length);
      return record && cursorInRecord(record, offset, style);
    },

    mentions(text) {
      return (open(text)?.table.records ?? [])
        .filter(({ cells }) => cells.some(({ meaning }) => meaning !== 'sentence'))
        .flatMap((record) => mentionsIn(record.place()));
    },

    ...(kind === 'table' && {
      following: () => formatWith(syntaxOf, kind, maxBytes, followingOpener()),
      removeRows: (text, names) => applySplices(text, open(text)?.table.remove(names) ?? []),
      renameRows(text, names) {
        const splices = (open(text)?.table.records ?? []).flatMap((record) => {
          const name = names.get(record.name);
          return name === undefined ? [] : record.place().rename(name);
        });
        // Several records may share the place of their name, as COCO's captions share their picture's.
        return applySplices(text, [...new Map(splices.map((splice) => [splice.start, splice])).values()]);
      },
    }),
  };
}

/** img2dataset and gallery-dl put EXIF data and a post's comments beside the caption. */
const MAX_SIDECAR_BYTES = 4 * 1024 * 1024;

const HEAD_LENGTH = 8 * 1024;

/** The start of a text says which syntax it has. Another program's report has none. */
function tableFormat(syntaxOf: (head: string) => TableSyntax): Format {
  function syntaxFor(text: string): TableSyntax | undefined {
    const head = text.slice(0, HEAD_LENGTH);
    return readsAsReport(head) ? undefined : syntaxOf(head);
  }
  return formatWith(syntaxFor, 'table', MAX_TABLE_BYTES);
}

const [commas, tabs] = [csvSyntax(','), csvSyntax('\t')];
const lines = tableFormat(() => jsonLines);
const json = tableFormat((head) => (isJsonLines(head) ? jsonLines : jsonTable));

const FORMATS: [string[], Format][] = [
  [EXTENSIONS.jsonLines, lines],
  [EXTENSIONS.json, json],
  [EXTENSIONS.csv, tableFormat(() => commas)],
  [[...EXTENSIONS.tsv, '.txt'], tableFormat(() => tabs)],
];

export const jsonSidecarFormat = formatWith(() => jsonSidecar, 'json', MAX_SIDECAR_BYTES);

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
