import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isCaptioned } from '../../captions/caption';
import type { Caption } from '../../captions/index';
import { newXmp } from '../../captions/xmp/index';
import { captionsByLanguage } from '../../collection/entry';
import { mediumOf } from '../../collection/file-names';
import { nameIn, realPathOf, routeTo } from '../../collection/paths';
import { describeFailure, type Refusal } from '../refusal';
import { captionLine } from './caption-line';
import { toArguments, whyNotEmbedded } from './exiftool';
import { type Exported, type ExportFormat, withOneDescription } from './exported';
import { loadable } from './hugging-face';
import { isMetadata } from '../../collection/row-names';
import { sidecarNamer } from './sidecar-names';
import { toCoco, toCsv, toJsonLines, toSpreadsheet } from './tables';

export interface ExportRequest {
  format: ExportFormat;
  /** Absolute. */
  out: string;
  files: string[];
  overwrite?: boolean;
}

type Request = Pick<ExportRequest, 'format' | 'out'> & { folder: string; encoding?: string };

export interface ExportFile {
  /** Absolute. */
  path: string;
  /** '' for an item with no caption, whose sidecar from an earlier export has to go. */
  text: string;
  /** Whose sidecar it is. Absent in a file for all items. */
  item?: string;
}

export interface ExportDraft {
  files: ExportFile[];
  /** How many items the files hold. */
  items: number;
  refused: Refusal[];
  notes?: string[];
}

const ONE_FILE = {
  jsonl: { name: 'metadata.jsonl', write: toJsonLines },
  csv: { name: 'metadata.csv', write: toCsv },
  spreadsheet: { name: 'captions.csv', write: toSpreadsheet },
  coco: { name: 'captions.json', write: toCoco },
  exiftool: { name: 'captions.args', write: toArguments },
};

/** Files worked out before other requests get a turn. */
const FILES_A_TURN = 64;

const whyNotInCoco = ({ file }: Exported) =>
  mediumOf(file) === 'picture' ? undefined : 'A COCO file lists only pictures.';

/** Works out an export's files, and writes nothing. */
export async function draftExport(request: Request, items: Exported[]): Promise<ExportDraft> {
  const { folder, format, out } = request;
  if (format === 'txt' || format === 'xmp') return draftSidecars(request, items);
  const { name, write } = ONE_FILE[format];
  const isDirectory =
    out.endsWith(sep) || out.endsWith('/') || (existsSync(out) && statSync(out).isDirectory());
  const path = isDirectory ? join(out, name) : out;

  const refused: Refusal[] = [];
  const unless = (whyNot: (item: Exported) => string | undefined) => (item: Exported) => {
    const message = whyNot(item);
    if (message) refused.push({ file: item.file, path: item.file, message });
    return !message;
  };
  let listed: Exported[];
  if (format === 'exiftool')
    listed = namedFrom(dirname(path), folder, items.filter(isCaptioned).filter(unless(whyNotEmbedded)));
  else if (format === 'coco') listed = items.filter(unless(whyNotInCoco));
  else listed = namedFrom(dirname(path), folder, items);
  if ((format === 'jsonl' || format === 'csv') && isMetadata(basename(path))) {
    const { items: kept, notes } = loadable(listed, dirname(path));
    const files = kept.length > 0 ? [{ path, text: write(kept) }] : [];
    return { files, items: kept.length, refused, ...(notes.length > 0 && { notes }) };
  }
  return { files: listed.length > 0 ? [{ path, text: write(listed) }] : [], items: listed.length, refused };
}

async function draftSidecars({ folder, format, out }: Request, all: Exported[]): Promise<ExportDraft> {
  const items = all.filter(isCaptioned);
  const nameFor = sidecarNamer(
    folder,
    all.map(({ file }) => file),
    `.${format}`,
  );
  const files: ExportFile[] = [];
  const refused: Refusal[] = [];
  for (const [index, item] of items.entries()) {
    if (index % FILES_A_TURN === 0) await setImmediate();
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
  for (const { file } of all.filter((item) => !isCaptioned(item))) {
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
  const named = (file: string) => routeTo(from, join(root, file));
  return items.map((item) => ({ ...item, file: named(item.file), companions: item.companions?.map(named) }));
}
