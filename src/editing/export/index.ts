/** Works out the files of an export in each format. `write-export.ts` writes them. */

import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, posix, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type Caption, isCaptioned } from '../../captions/caption';
import { captionsByLanguage } from '../../captions/entry';
import { memoised } from '../../captions/grouping';
import { newXmp } from '../../captions/xmp/index';
import type { Problem } from '../../protocol/engine';
import { mediumOf } from '../../protocol/file-kinds';
import { familyOf, foldName, isMedia } from '../../scan/pairing/file-names';
import { newSidecarName } from '../../scan/pairing/pairing';
import { isMetadata } from '../../scan/row-names';
import { nameIn, realPathOf, routeTo } from '../../store/paths';
import { describeFailure } from '../files/failures';
import { exifToolArguments } from './exiftool';
import { captionLine, type Exported, type RenderRequest, withOneDescription } from './exported';
import { loadable, toCoco, toCsv, toJsonLines, toSpreadsheet } from './tables';

/** Gives each item a sidecar name that no other picture of the folder would read, exported or not. */
function sidecarNamer(folder: string, items: Exported[], extension: string) {
  const files = items.map(({ file }) => file);
  const familyAt = memoised((_key: string) => new Set<string>());
  const familyFor = (file: string) => familyAt(`${posix.dirname(file)}/${familyOf(posix.basename(file))}`);
  const beside = [...new Set(files.map((file) => posix.dirname(file)))]
    .filter((directory) => existsSync(join(folder, directory)))
    .flatMap((directory) => readdirSync(join(folder, directory)).map((name) => posix.join(directory, name)));
  for (const file of [...files, ...beside.filter(isMedia)]) familyFor(file).add(posix.basename(file));

  // `A.txt` and `a.txt` are one file on most disks.
  const taken = new Set<string>();
  return (file: string, suffix: string): string => {
    for (const inFull of [false, true]) {
      const name = newSidecarName(posix.basename(file), [...familyFor(file)], { extension, inFull, suffix });
      const path = name && posix.join(posix.dirname(file), name);
      if (!path || taken.has(foldName(path))) continue;
      taken.add(foldName(path));
      return path;
    }
    throw new Error('Every name for its sidecar would also be that of another picture.');
  };
}

export interface ExportRequest extends Pick<RenderRequest, 'format' | 'out' | 'removals'> {
  files: string[];
  overwrite?: boolean;
}

export interface ExportFile {
  /** Absolute. */
  path: string;
  /** '' for an item with no caption, whose sidecar from an earlier export has to go. */
  text: string;
  /** Whose sidecar it is. Absent in a file for all items. */
  item?: string;
}

interface ExportDraft {
  files: ExportFile[];
  /** How many items the files hold. */
  items: number;
  refused: Problem[];
  notes?: string[];
}

const FILE_NAMES = {
  jsonl: 'metadata.jsonl',
  csv: 'metadata.csv',
  spreadsheet: 'captions.csv',
  coco: 'captions.json',
  exiftool: 'captions.args',
};
const TABLES = { jsonl: toJsonLines, csv: toCsv, spreadsheet: toSpreadsheet };

/** How many files are worked out before other requests may run. */
const FILES_BETWEEN_YIELDS = 64;

const NOT_IN_COCO = 'A COCO file lists only pictures.';

/** Works out an export's files, and writes nothing. */
export async function renderExport(request: RenderRequest, items: Exported[]): Promise<ExportDraft> {
  const { folder, format, out } = request;
  if (format === 'txt' || format === 'xmp') return draftSidecars(request, items);
  const isDirectory =
    out.endsWith(sep) || out.endsWith('/') || (existsSync(out) && statSync(out).isDirectory());
  const path = isDirectory ? join(out, FILE_NAMES[format]) : out;
  const oneFile = (text: string, count: number, refused: Problem[] = []) => ({
    files: count > 0 ? [{ path, text }] : [],
    items: count,
    refused,
  });

  if (format === 'exiftool') {
    const { text, items: count, refused } = await exifToolArguments(items, request);
    return oneFile(text, count, refused);
  }
  if (format === 'coco') {
    const isPicture = ({ file }: Exported) => mediumOf(file) === 'picture';
    const pictures = items.filter(isPicture);
    const refused = items
      .filter((item) => !isPicture(item))
      .map(({ file }) => ({ file, path: file, message: NOT_IN_COCO }));
    return oneFile(toCoco(pictures), pictures.length, refused);
  }
  const named = namedFrom(dirname(path), folder, items);
  const { items: rows, notes } =
    format !== 'spreadsheet' && isMetadata(basename(path))
      ? loadable(named, dirname(path))
      : { items: named, notes: [] };
  return { ...oneFile(TABLES[format](rows), rows.length), ...(notes.length > 0 && { notes }) };
}

async function draftSidecars({ folder, format, out }: RenderRequest, all: Exported[]): Promise<ExportDraft> {
  const items = all.filter(isCaptioned);
  const nameFor = sidecarNamer(folder, all, `.${format}`);
  const files: ExportFile[] = [];
  const refused: Problem[] = [];
  for (const [index, item] of items.entries()) {
    if (index % FILES_BETWEEN_YIELDS === 0) await setImmediate();
    let path = item.file;
    try {
      if (mediumOf(item.file) === 'document')
        throw new Error('A document has no sidecar: its tags are inside it.');
      const captions = captionsByLanguage(
        format === 'xmp' ? { ...withOneDescription(item), languages: undefined } : item,
      );
      for (const [language, caption] of captions.filter(([, each]) => isCaptioned(each))) {
        path = join(out, nameFor(item.file, language));
        files.push({ path, text: format === 'xmp' ? newXmp(caption) : textOf(caption), item: item.file });
      }
    } catch (error) {
      refused.push({ file: item.file, path, message: describeFailure(error) });
    }
  }
  const isEmpty = (item: Exported) => !isCaptioned(item) && !item.origins?.some(({ fault }) => fault);
  for (const { file } of all.filter(isEmpty)) {
    try {
      files.push({ path: join(out, nameFor(file, '')), text: '', item: file });
    } catch {
      // With no name to be had, no earlier export has written one.
    }
  }
  return { files, items: items.length - refused.length, refused };
}

function textOf(item: Caption): string {
  const line = captionLine(item);
  if (line) return `${line}\n`;
  const culprit = item.keywords.find((keyword) => !captionLine({ keywords: [keyword], sentences: [] }));
  throw new Error(
    `${culprit ? `The keyword "${culprit}"` : 'The caption'} would read as something else in a text file.`,
  );
}

/** A table in or above the folder names the pictures from where it lies. Elsewhere, it is yet to be moved. */
function namedFrom(directory: string, folder: string, items: Exported[]): Exported[] {
  const [from, root] = [realPathOf(directory), realPathOf(folder)];
  if (!(nameIn(from, root) ?? nameIn(root, from))) return items;
  return items.map((item) => ({ ...item, file: routeTo(from, join(root, item.file)) }));
}
