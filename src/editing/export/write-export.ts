import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isCaptioned } from '../../captions/caption';
import type { Problem } from '../../protocol/engine';
import type { Catalogue } from '../../scan/catalogue';
import { isMedia } from '../../scan/pairing/file-names';
import { makeDirectory } from '../../store/make-directory';
import { LEADS_OUT, leadsOut, nameIn, realPathOf } from '../../store/paths';
import { type Amendment, contentHash, type ExportLog, type ExportRecord } from '../../user-data/export-log';
import { checkWritable } from '../files/atomic-file';
import { describeFailure } from '../files/failures';
import type { Planned } from '../history/changes';
import type { Journal } from '../history/journal';
import type { ExportFile } from './index';
import { Targets } from './replaceable';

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

interface Plan {
  write?: Planned;
  amendment?: Amendment;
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

function plan(file: ExportFile, targets: Targets, setting: ExportContext): Plan {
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
  return (record: ExportRecord): ExportRecord =>
    text === ''
      ? record
      : {
          hashes: [...new Set([...record.hashes.filter((hash) => !hashes.includes(hash)), ...hashes])].slice(
            -HASHES_KEPT,
          ),
          ...(item === undefined
            ? { folder: root, time: Date.now() }
            : { from: sourcesOf(item, path, setting) }),
          ...(record.emptied && { emptied: record.emptied.filter(isEmpty) }),
        };
}

/** The names of the caption files that a sidecar copies, if it lies beside its item. */
function sourcesOf(item: string, path: string, { root, catalogue }: ExportContext): string[] {
  if (realPathOf(dirname(join(root, item))) !== dirname(path)) return [];
  return (catalogue.entries.get(item)?.origins ?? [])
    .filter(({ kind, caption }) => kind !== 'embedded' && isCaptioned(caption))
    .map((origin) => basename(origin.path));
}
