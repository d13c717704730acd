import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import type { Entry } from '../../captions/entry';
import { groupBy } from '../../captions/grouping';
import { isPreviewKey } from '../../protocol/file-kinds';
import { isRaw } from '../../scan/pairing/file-names';
import { nameIn } from '../../store/paths';
import type { ChangeSubject, FileChange, Identity } from './changes';
import type { Batch } from './history';
import { itemsOf } from './revert';

/** The new paths of files and directories, by their old ones. All are absolute. */
export type Renames = Map<string, string>;

/** Where a path is now, if it or a directory above it was renamed. */
export function renamed(renames: Renames, path: string): string | undefined {
  return renames.get(path) ?? inRenamedDirectory(renames, path);
}

function inRenamedDirectory(renames: Renames, path: string): string | undefined {
  const directory = dirname(path) === path ? undefined : renamed(renames, dirname(path));
  return directory && join(directory, basename(path));
}

/** A caption file that is not there, as after its last keyword was removed, still belongs beside its item. */
function besideItem(renames: Renames, { file, path }: ChangeSubject): string | undefined {
  const item = renames.get(file);
  if (!item || dirname(file) !== dirname(path) || existsSync(path)) return undefined;
  const part = (['base', 'name'] as const).find((each) => basename(path).startsWith(`${parse(file)[each]}.`));
  return part && join(dirname(item), parse(item)[part] + basename(path).slice(parse(file)[part].length));
}

/** The batch under its files' new names. The same object, if it names none of them. */
export function followed(batch: Batch, renames: Renames): Batch {
  let isSame = true;
  const follow = (path: string, to = renamed(renames, path) ?? path) => {
    isSame &&= to === path;
    return to;
  };
  // Whatever was renamed at the place that a move left is another file.
  const vacated = new Set(batch.changes.flatMap(({ kind, path }) => (kind === 'move' ? path : [])));
  const unlessVacated = (path: string) =>
    vacated.has(path) ? follow(path, inRenamedDirectory(renames, path) ?? path) : follow(path);
  const subjectOf = (subject: ChangeSubject): ChangeSubject => ({
    file: unlessVacated(subject.file),
    path:
      vacated.size > 0
        ? unlessVacated(subject.path)
        : follow(subject.path, renamed(renames, subject.path) ?? besideItem(renames, subject)),
  });
  const changes = batch.changes.map((change): FileChange => {
    const subjects = change.subjects.map(subjectOf);
    const own = change.subjects.findIndex(({ path }) => path === change.path);
    return {
      ...change,
      subjects,
      path: own < 0 ? unlessVacated(change.path) : subjects[own].path,
      ...(change.kind === 'move' && { to: follow(change.to) }),
      ...(change.resolvedSubjects && { resolvedSubjects: change.resolvedSubjects.map(subjectOf) }),
    };
  });
  const notes = batch.notes?.map((note) => ({ ...note, path: follow(note.path) }));
  return isSame ? batch : { ...batch, changes, notes };
}

/** Renaming a file keeps these. */
export const identityOf = ({ modified, content }: Entry): Identity | undefined =>
  modified === undefined ? undefined : content ? { modified, content } : { modified };

/** A RAW file may have been told by all its bytes then, and by its preview now. */
const areComparable = (file: string, then?: string, now?: string) =>
  then && now && !(isRaw(file) && isPreviewKey(now) && !isPreviewKey(then));

/** Clocks of file systems may lag, or count in whole seconds. */
const CLOCK_SLACK_MS = 2000;

/** The items of a batch that another program has renamed since `time`, where one item alone can be each. */
export function renamedSince(
  time: number,
  { changes }: Batch,
  folder: string,
  entries: ReadonlyMap<string, Entry>,
): Renames {
  const lost = changes.filter(({ item, subjects: [first] }) => {
    const file = item && nameIn(folder, first.file);
    return file && !entries.has(file) && !existsSync(first.file);
  });
  if (lost.length === 0) return new Map();
  const own = new Set(itemsOf(changes));
  const strangers = [...entries.values()].filter(({ file }) => !own.has(join(folder, file)));
  const byTime = groupBy(strangers, ({ modified }) => modified);
  const byContent = groupBy(strangers, ({ content }) => content);
  const isNewlyNamed = (path: string) =>
    (statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0) > time - CLOCK_SLACK_MS;
  const renames: Renames = new Map();
  for (const { item, subjects } of lost) {
    const { modified, content } = item as Identity;
    const unhashed =
      byTime.get(modified)?.filter((entry) => !areComparable(subjects[0].file, content, entry.content)) ?? [];
    const found = [...((content && byContent.get(content)) || []), ...unhashed]
      .map(({ file }) => join(folder, file))
      .filter(isNewlyNamed);
    if (found.length === 1) renames.set(subjects[0].file, found[0]);
  }
  const claims = groupBy(renames.values(), String);
  return new Map([...renames].filter(([, to]) => claims.get(to)?.length === 1));
}
