import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isCaptioned } from '../../captions/caption';
import type { Caption } from '../../captions/index';
import { newXmp } from '../../captions/xmp/index';
import { captionsByLanguage } from '../../collection/entry';
import { mediumOf } from '../../collection/file-names';
import { LEADS_OUT, leadsOut, nameIn, realPathOf, routeTo } from '../../collection/paths';
import { describeFailure, type Refusal } from '../refusal';
import { captionLine } from './caption-line';
import { toArguments, whyNotEmbedded } from './exiftool';
import { type Exported, type ExportFormat, withOneDescription } from './exported';
import { sidecarNamer } from './sidecar-names';
import { toCoco, toCsv, toJsonLines, toSpreadsheet } from './tables';
import { writeExport } from './write-export';

interface Request {
  folder: string;
  format: ExportFormat;
  out: string;
  overwrite?: boolean;
  /** No link in the folder may lead a write out of it. */
  confined?: boolean;
  /** Names the file that one is written under first. */
  temporaryFor(path: string): string;
}

interface Outcome {
  items: number;
  refused: Refusal[];
}

const ONE_FILE = {
  jsonl: { name: 'metadata.jsonl', write: toJsonLines },
  csv: { name: 'metadata.csv', write: toCsv },
  spreadsheet: { name: 'captions.csv', write: toSpreadsheet },
  coco: { name: 'captions.json', write: toCoco },
  exiftool: { name: 'captions.args', write: toArguments },
};

/** Files written before other requests get a turn. */
const FILES_A_TURN = 64;

const whyNotInCoco = ({ file }: Exported) =>
  mediumOf(file) === 'picture' ? undefined : 'A COCO file lists only pictures.';

export async function exportCaptions(request: Request, items: Exported[]): Promise<Outcome> {
  const { folder, format, out } = request;
  if (format === 'txt' || format === 'xmp') return exportSidecars(request, items.filter(isCaptioned));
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
  try {
    if (listed.length > 0) save(request, path, write(listed));
    return { items: listed.length, refused };
  } catch (error) {
    return { items: 0, refused: [{ file: basename(path), path, message: describeFailure(error) }] };
  }
}

async function exportSidecars(request: Request, items: Exported[]): Promise<Outcome> {
  const { folder, format, out } = request;
  const nameFor = sidecarNamer(
    folder,
    items.map(({ file }) => file),
    `.${format}`,
  );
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
        save(request, path, format === 'xmp' ? newXmp(caption) : textOf(caption));
      }
    } catch (error) {
      refused.push({ file: item.file, path, message: describeFailure(error) });
    }
  }
  return { items: items.length - refused.length, refused };
}

function save({ folder, confined, overwrite, temporaryFor }: Request, path: string, text: string): void {
  if (confined && leadsOut(folder, path)) throw new Error(LEADS_OUT);
  writeExport(path, text, temporaryFor, overwrite);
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
