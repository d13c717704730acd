import { basename } from 'node:path';
import type { Format } from '../captions/format';
import { formatFor, isCaptionName } from '../captions/index';
import type { Problem } from '../protocol/engine';
import { describeFailure } from './files/failures';
import type { Location, Locator } from './files/locations';
import { type FileRoute, routeFrom, SavedFile, subjectsOf } from './files/saved-file';
import type { UnsavedText, UnsavedTexts } from './files/unsaved-texts';
import { type Planned, savedVersion } from './history/changes';

/** A folder as one batch sees it, with the editor's unsaved texts in place of their files. */
export interface DiskView {
  locator: Locator;
  unsaved: UnsavedTexts;
  encoding?: string;
}

/** What one item wants of one caption file. */
export interface FileTask {
  file: string;
  path: string;
  kind: Format['kind'];
}

/** A file's new text, and which tasks it carries out. */
type Rewrite<T> = (format: Format, text: string, tasks: T[]) => { text: string; isDone(task: T): boolean };

export interface PlannedWrites<T> {
  /** These include the journal's records of edits to unsaved texts, which touch no file. */
  writes: (Planned & { routes: (FileRoute & { task: T })[] })[];
  buffers: UnsavedText[];
  refused: Problem[];
}

/** Works out a batch in memory. Each file is read and rewritten once, by however many paths it is reached. */
export function planWrites<T extends FileTask>(
  tasks: T[],
  rewrite: Rewrite<T>,
  { locator, unsaved, encoding }: DiskView,
): PlannedWrites<T> {
  const plan: PlannedWrites<T> = { writes: [], buffers: [], refused: [] };
  const refuse = ({ file, path }: T, error: unknown) =>
    plan.refused.push({ file, path, message: describeFailure(error) });

  const files = new Map<string | UnsavedText, { format: Format; routes: (FileRoute & { task: T })[] }>();
  for (const task of tasks) {
    try {
      const location = locator.locate(task.path);
      const format = formatAt(location, task.kind);
      const key = unsaved.at(location) ?? location.real;
      const route = { task, ...routeFrom(locator, task.file, location) };
      const known = files.get(key);
      if (known) known.routes.push(route);
      else files.set(key, { format, routes: [route] });
    } catch (error) {
      refuse(task, error);
    }
  }

  for (const [key, { format, routes }] of files) {
    try {
      const [{ location }] = routes;
      const source = typeof key === 'string' ? new SavedFile(location, format, encoding) : key;
      const { text, isDone } = rewrite(
        format,
        source.text,
        routes.map(({ task }) => task),
      );
      if (text === source.text) continue;
      const served = routes.filter(({ task }) => isDone(task));
      if (source instanceof SavedFile) {
        const writes = source.changesTo(text, served);
        for (const { change } of writes) locator.checkFolderOf(change.path);
        plan.writes.push(...writes);
      } else {
        const texts = { before: Buffer.from(source.text), after: Buffer.from(text) };
        const file = { path: location.real, saved: savedVersion(location.stats) };
        plan.writes.push({
          change: { kind: 'buffer', ...file, ...texts, ...subjectsOf(served) },
          routes: served,
        });
        plan.buffers.push({ path: source.path, text });
      }
    } catch (error) {
      for (const { task } of routes) refuse(task, error);
    }
  }
  return plan;
}

function formatAt({ entry, real, link }: Location, kind: Format['kind']): Format {
  const formatNamed = (path: string) => {
    const format = formatFor({ path, kind });
    return format?.kind === kind && (kind !== 'text' || isCaptionName(basename(path))) ? format : undefined;
  };
  const format = formatNamed(entry);
  if (!format) throw new Error('The file is not a caption file.');
  if (link !== undefined && !formatNamed(real)) {
    throw new Error(`The file is a symbolic link to ${link}, which is not a caption file of the same kind.`);
  }
  return format;
}
