import { lstatSync, readFileSync } from 'node:fs';
import { encodeText, formatOf } from '../captions/index';
import type { Problem } from '../protocol/engine';
import { foldName } from '../scan/pairing/file-names';
import type { Remedy } from '../scan/training-files';
import { checkWritable } from './files/atomic-file';
import { describeFailure } from './files/failures';
import type { Planned } from './history/changes';
import type { Action, Journal } from './history/journal';
import type { DiskView } from './plan-writes';
import { routeFrom, SavedFile } from './plan-writes';

/** All that is to be done to one caption file. */
export interface Repair extends Remedy {
  file: string;
  path: string;
}

type Disk = Omit<DiskView, 'unsaved'> & { unsaved: string[] };

/** Makes repairs as one batch, or with no `action` only works them out. `paths` are the files that may have changed. */
export function applyRepairs(journal: Journal, repairs: Repair[], disk: Disk, action?: Action) {
  const { folder } = disk.locator;
  const refused: Problem[] = [];
  const plans = repairs.flatMap((repair) => {
    try {
      return [{ repair, writes: plan(repair, disk) }];
    } catch (error) {
      refused.push({ file: repair.file, path: repair.path, message: describeFailure(error) });
      return [];
    }
  });
  if (!action) return { refused, paths: [] };
  const { batch, failures } = journal.apply(
    folder,
    plans.flatMap(({ writes }) => writes),
    action,
  );
  // A file is renamed by making one and removing another. If only one of the two came about, nothing stays.
  const halfDone = plans.some(
    ({ writes }) => new Set(writes.map(({ change }) => failures.has(change))).size > 1,
  );
  if (halfDone && batch) journal.rollBack(folder, batch);
  for (const { repair, writes } of plans) {
    const message =
      writes.map(({ change }) => failures.get(change)).find(Boolean) ??
      (halfDone ? 'Nothing was repaired, since another file could not be renamed.' : undefined);
    if (message) refused.push({ file: repair.file, path: repair.path, message });
  }
  const paths = plans.flatMap(({ repair: { path, rename } }) => (rename ? [path, rename] : [path]));
  return { batch: halfDone ? undefined : batch, refused, paths };
}

function plan(
  { file, path, remove, unmark, revise, rename, create }: Repair,
  { locator, unsaved, encoding }: Disk,
): Planned[] {
  if (unsaved.includes(path)) throw new Error('The file has unsaved changes. Save it first.');
  const location = locator.locate(path);
  const format = formatOf(path, true);
  if (!format || format.kind === 'xmp') throw new Error('The file is not a plain caption file.');
  const route = routeFrom(locator, file, location);
  const { subject } = route;
  if (create && lstatSync(location.entry, { throwIfNoEntry: false }))
    throw new Error(`${path} exists already.`);
  const saved = new SavedFile(location, format, encoding);
  locator.checkFolderOf(location.entry);
  if (create) return saved.changesTo(create.text, [route]);
  const removal = () => saved.changesTo('', [route]);
  if (remove) return removal();
  if (location.link !== undefined)
    throw new Error('The file is a symbolic link. Repair the file that it leads to.');

  checkWritable(location.real, location.stats);
  const before = readFileSync(location.real);
  const text = revise?.(saved.text);
  const after = unmark ? Buffer.from(text ?? saved.text) : text ? encodeText(text, before, encoding) : before;
  if (!rename)
    return [{ change: { kind: 'write', path: location.real, before, after, subjects: [subject] } }];
  const target = locator.locate(rename);
  if (target.stats && target.stats.ino === location.stats?.ino && foldName(rename) === foldName(path))
    throw new Error(`This disk takes ${rename} for the same name. Rename the file by hand.`);
  if (lstatSync(target.entry, { throwIfNoEntry: false })) throw new Error(`${rename} exists already.`);
  const subjects = [{ ...subject, path: target.path }];
  return [{ change: { kind: 'write', path: target.entry, after, subjects } }, ...removal()];
}
