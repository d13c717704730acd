/** Writes an export, and never over a file that captions are read from. */

import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isCaptioned } from '../../captions/caption';
import { isDocument } from '../../captions/documents/kinds';
import { memoised } from '../../captions/grouping';
import { meaningOf } from '../../captions/tables/columns';
import { tableFormatOf } from '../../captions/tables/index';
import type { Problem } from '../../protocol/engine';
import { readShared } from '../../scan/caption-tables';
import type { Catalogue } from '../../scan/catalogue';
import { hasExportShape } from '../../scan/outputs/exported-table';
import { extensionOf, familyOf, isMedia, isSidecarFile, isSubtitles } from '../../scan/pairing/file-names';
import { makeDirectory } from '../../store/make-directory';
import { LEADS_OUT, leadsOut, nameIn, realPathOf } from '../../store/paths';
import { type Amendment, contentHash, type ExportLog, type ExportRecord } from '../../user-data/export-log';
import { checkWritable } from '../files/atomic-file';
import { describeFailure } from '../files/failures';
import type { Planned } from '../history/changes';
import type { Journal } from '../history/journal';
import type { ExportFile } from './index';

const NEVER = 'so an export never replaces it. Export to another place.';
const SOURCE = `Captions are read from this file, ${NEVER}`;
const EDITED =
  'This export has been edited since it was written, so it is not replaced. Make those changes in the captions and delete it, or export to another place.';

/** Sound, video and pictures hold zero bytes, which text does only as UTF-16, behind its mark. */
const isBinary = (bytes: Buffer) =>
  bytes.includes(0) && ![0xfffe, 0xfeff].includes(bytes[0] * 256 + bytes[1]);

/** Extensions and most headers are ASCII, so they show in any encoding once UTF-16's zero bytes are out. */
function mayHoldCaptions(bytes: Buffer): boolean {
  const start = bytes.toString('latin1', 0, 2 ** 20).replaceAll('\0', '');
  const extensions = start.match(/\.\w{2,5}\b/g) ?? [];
  const headers = start.match(/"[\w ]+"(?=\s*:)/g) ?? start.split('\n', 1)[0].split(/[,;\t|]/);
  return (
    extensions.some((extension) => isMedia(`a${extension}`)) ||
    (headers.length > 1 && headers.some(meaningOf))
  );
}

/** Judges the files that an export would replace, in the folder or anywhere else. */
class Targets {
  private readonly familiesIn = memoised(
    (directory: string) => new Set(readdirSync(directory).filter(isMedia).map(familyOf)),
  );

  constructor(private readonly setting: ExportContext) {}

  /** Undefined if the file is an earlier export, or holds no captions. `path` is the real path of `named`. */
  whyNotReplaced(named: string, path: string, bytes: Buffer): string | undefined {
    const { root, catalogue, log } = this.setting;
    const name = nameIn(root, path);
    const role = name === undefined ? undefined : catalogue.roleOf(name);
    const record = log.at(path);
    if (role === 'source' || record?.isSource) return SOURCE;
    const isBesideMedia = [named, path].some((each) => this.isBesideMedia(each));
    const isOurs = record?.hashes.includes(contentHash(bytes));
    // A sidecar that we put beside a copy of its picture, in another folder, is still only a copy.
    const isCopy = isOurs && name === undefined && record?.from?.length === 0;
    if (isBesideMedia && role !== 'output' && !isCopy) return SOURCE;
    if (record?.hashes.length && !isOurs) return EDITED;
    // A table of ours that the scan passed over may have become the source of some folder's captions.
    if (isOurs && (!record?.folder || (record.folder === root && name === undefined))) return undefined;
    if (role === 'output') return undefined;

    if ([named, path].some((each) => extensionOf(each) === '.xmp'))
      return 'An XMP file may hold develop settings, so an export never replaces one.';
    if (isBinary(bytes)) return 'This is no text file, so an export never replaces it.';
    if (isDocument(path) && !tableFormatOf(path)) return `This is a document, ${NEVER}`;
    return this.whyNotAsTable(path, bytes, isOurs);
  }

  private isBesideMedia(path: string): boolean {
    if (!isSidecarFile(path) && !isSubtitles(path)) return false;
    return this.familiesIn(dirname(path)).has(familyOf(basename(path)));
  }

  private whyNotAsTable(path: string, bytes: Buffer, isOurs?: boolean): string | undefined {
    const { root, catalogue, encoding } = this.setting;
    const { table, list, fault } = readShared(path, encoding) ?? {};
    if (list) return `This is a tag list, ${NEVER}`;
    if (!table) {
      if (isOurs) return undefined;
      const isUnread = fault || (tableFormatOf(path) && mayHoldCaptions(bytes));
      return isUnread ? `This table may hold captions that could not be read, ${NEVER}` : undefined;
    }
    const isAllItHas = (file: string) => {
      const entry = catalogue.entries.get(nameIn(root, file) ?? '');
      return entry ? !isCaptioned(entry) : existsSync(file);
    };
    const rows = table.rows.filter(({ caption }) => isCaptioned(caption));
    const needed = rows.filter(({ name }) => isAllItHas(join(dirname(path), name))).length;
    // With no record, it may be an export from another machine or an earlier version.
    const isExport = isOurs ? 2 * needed <= rows.length : needed === 0 && hasExportShape(bytes.toString());
    return isExport ? undefined : `This table holds captions, ${NEVER}`;
  }
}

interface ExportContext {
  /** Real. */
  root: string;
  /** As the user names it. */
  folder: string;
  catalogue: Catalogue;
  log: ExportLog;
  title?: string;
  overwrite?: boolean;
  /** No link in the folder may lead a write out of it. */
  confined?: boolean;
  encoding?: string;
}

const EXISTS = 'The file exists with other content. Overwrite it, or export elsewhere.';
/** How many exports to one file `undo` can go back through, and still find a file that we know for ours. */
const HASHES_KEPT = 20;

/** Writes an export's files as one batch. Returns the reasons for those left as they were, and the real paths of the others. */
export function writeExport(journal: Journal, files: ExportFile[], setting: ExportContext) {
  const { root, catalogue, log } = setting;
  const targets = new Targets(setting);
  const refused = new Map<ExportFile, Problem & { isReplaceable?: true }>();
  const refuse = (file: ExportFile, message: string) =>
    refused.set(file, {
      file: file.item ?? basename(file.path),
      path: file.path,
      message,
      ...(message === EXISTS && { isReplaceable: true }),
    });
  const writes = new Map<ExportFile, Planned>();
  const amendments: Amendment[] = [];
  for (const file of files) {
    try {
      const { write, amendment } = plan(file, targets, setting);
      if (write) writes.set(file, write);
      if (amendment) amendments.push(amendment);
    } catch (error) {
      refuse(file, describeFailure(error));
    }
  }
  // The log comes first, so that no watcher ever finds an export that it would take for a source.
  const note = () => {
    if (writes.size > 0) catalogue.outputs.beforeWriting();
    log.amend(amendments);
  };
  const { batch, failures } = journal.apply(root, [...writes.values()], { title: setting.title, note });
  for (const [file, { change }] of writes) {
    const message = failures.get(change);
    if (message) refuse(file, message);
  }
  return { batch, refused, paths: amendments.map(([path]) => path) };
}

function plan(
  file: ExportFile,
  targets: Targets,
  setting: ExportContext,
): { write?: Planned; amendment?: Amendment } {
  const { root, folder, confined, overwrite, log } = setting;
  const after = file.text === '' ? undefined : Buffer.from(file.text);
  if (!after && !existsSync(file.path)) return {};
  const path = realPathOf(file.path);
  if (!after && !log.at(path)) return {};
  if (confined && leadsOut(folder, file.path)) throw new Error(LEADS_OUT);
  const name = lstatSync(file.path, { throwIfNoEntry: false })?.isSymbolicLink() && nameIn(folder, file.path);
  const withheld = name && setting.catalogue.obstacleAt(name);
  if (withheld) throw new Error(withheld);
  if ([file.path, path].some((each) => isMedia(basename(each))))
    throw new Error('An export never takes the name of a media file.');
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new Error('Something other than a file has this name.');

  const before = stats && readFileSync(path);
  const obstacle = before && targets.whyNotReplaced(file.path, path, before);
  if (obstacle && (!after || before.toString().trimEnd() === file.text.trimEnd())) return {};
  if (obstacle) throw new Error(obstacle);
  const amendment: Amendment = [path, recording(file, path, [before, after], setting)];
  if (after && before?.equals(after)) return { amendment };
  if (before && !overwrite) throw new Error(EXISTS);

  checkWritable(path, stats);
  makeDirectory(dirname(path));
  const subjects = [{ file: file.item === undefined ? path : join(root, file.item), path }];
  return {
    amendment,
    write: { change: { kind: 'write', path, before, after, subjects, exportedFrom: root } },
  };
}

/** The record has to serve the file's earlier version too, which `undo` may bring back. */
function recording(
  { item, text }: ExportFile,
  path: string,
  versions: (Buffer | undefined)[],
  setting: ExportContext,
) {
  const { root, catalogue } = setting;
  const hashes = versions.flatMap((bytes) => (bytes ? contentHash(bytes) : []));
  const isEmpty = (emptied: string) => {
    const entry = catalogue.entries.get(nameIn(root, emptied) ?? '');
    return !entry || !isCaptioned(entry);
  };
  return (record: ExportRecord): ExportRecord => {
    if (text === '') return record;
    const earlier = record.hashes.filter((hash) => !hashes.includes(hash));
    return {
      hashes: [...new Set([...earlier, ...hashes])].slice(-HASHES_KEPT),
      ...(item === undefined ? { folder: root, time: Date.now() } : { from: sourcesOf(item, path, setting) }),
      ...(record.emptied && { emptied: record.emptied.filter(isEmpty) }),
    };
  };
}

/** The names of the caption files that a sidecar copies, if it lies beside its item. */
function sourcesOf(item: string, path: string, { root, catalogue }: ExportContext): string[] {
  if (realPathOf(dirname(join(root, item))) !== dirname(path)) return [];
  return (catalogue.entries.get(item)?.origins ?? [])
    .filter(({ kind, caption }) => kind !== 'embedded' && isCaptioned(caption))
    .map((origin) => basename(origin.path));
}
