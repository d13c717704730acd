/** Works out the changes that give caption files their new texts. */

import { constants } from 'node:fs';
import { basename } from 'node:path';
import {
  decodeText,
  encodeText,
  encodingFor,
  type Format,
  formatFor,
  isCaptionName,
} from '../captions/index';
import { checkMemory } from '../captions/limits';
import type { Problem } from '../protocol/engine';
import type { CaptionTables } from '../scan/caption-tables';
import { isSettled } from '../scan/pairing/family-stamp';
import { checkWritable, type FileStats, readWhole } from './files/atomic-file';
import { describeFailure } from './files/failures';
import type { Location, Locator, UnsavedText, UnsavedTexts } from './files/locations';
import { mayRemove, permissionsAt } from './files/permissions';
import { type ChangeSubject, type Planned, savedVersion } from './history/changes';

/** Of memory for each byte of a table, which is held as it was read, as it is now and as it will be. */
const EDIT_BYTES = { narrow: 7, wide: 12 };
/** One such character doubles the size of a string. */
const TWO_BYTES = /[\u0100-\uffff]/;

/** One item's way to a caption file. */
interface FileRoute {
  location: Location;
  subject: ChangeSubject;
  resolved: ChangeSubject;
}

export function routeFrom(locator: Locator, file: string, location: Location): FileRoute {
  const subject = { file: locator.absolute(file), path: location.path };
  const isLinked = location.entry !== location.path;
  const resolved = isLinked ? { file: locator.entry(subject.file), path: location.entry } : subject;
  return { location, subject, resolved };
}

/** A caption file as it is on disk now, or the lack of one. */
export class SavedFile {
  readonly text: string = '';
  private readonly bytes?: Buffer;
  private readonly seen?: FileStats;
  private readonly encoding?: string;

  constructor(
    private readonly location: Location,
    private readonly format: Format,
    encoding: string | undefined,
    private readonly codec = { decodeText, encodeText },
  ) {
    this.encoding = encodingFor(location.real, encoding);
    const { real, stats } = location;
    if (!stats) return;
    if ((stats.mode & constants.S_IFMT) !== constants.S_IFREG)
      throw new Error('Something other than a file has this name.');
    this.checkSize(stats.size);
    if (isSettled(stats)) this.seen = stats;
    this.bytes = readWhole(real, stats.size);
    checkMemory(2 * stats.size);
    this.text = codec.decodeText(this.bytes, this.encoding);
    checkMemory(stats.size * (TWO_BYTES.test(this.text) ? EDIT_BYTES.wide : EDIT_BYTES.narrow));
  }

  /** What gives the items on `routes` this text, and which of them each change serves. Throws if none can. */
  changesTo<R extends FileRoute>(text: string, routes: R[]): (Planned & { routes: R[] })[] {
    const { bytes: before, seen } = this;
    const { real, stats } = this.location;
    if (text !== '') {
      checkWritable(real, stats);
      const after = this.codec.encodeText(text, before, this.encoding);
      this.checkSize(after.length);
      return [{ change: { kind: 'write', path: real, before, after, ...subjectsOf(routes) }, seen, routes }];
    }
    // An empty file stops trainers, and so does a dangling link. So of a link, the link goes:
    // its target may be the caption of other items too.
    return [...new Set(routes.map(({ location }) => location.entry))].map((path) => {
      const sharing = routes.filter(({ location }) => location.entry === path);
      const target = sharing[0].location.link;
      const common = { path, ...subjectsOf(sharing) };
      if (target !== undefined)
        return { change: { kind: 'remove-link', target, ...common }, routes: sharing };
      checkWritable(real, stats);
      const permissions = stats && permissionsAt(real, stats);
      if (permissions && !mayRemove(real, permissions))
        return {
          change: { kind: 'write', before, after: new Uint8Array(), ...common },
          seen,
          routes: sharing,
        };
      return { change: { kind: 'write', before, permissions, ...common }, seen, routes: sharing };
    });
  }

  private checkSize(bytes: number): void {
    if (bytes > this.format.maxBytes) {
      throw new Error(
        `A caption file of this kind may have at most ${this.format.maxBytes.toLocaleString('en')} bytes.`,
      );
    }
  }
}

function subjectsOf(routes: FileRoute[]) {
  const subjects = routes.map(({ subject }) => subject);
  const linked = routes.some(({ subject, resolved }) => subject.path !== resolved.path);
  return linked ? { subjects, resolvedSubjects: routes.map(({ resolved }) => resolved) } : { subjects };
}

/** A folder as one batch sees it, with the editor's unsaved texts in place of their files. */
export interface DiskView {
  locator: Locator;
  unsaved: UnsavedTexts;
  encoding?: string;
  tables?: Pick<CaptionTables, 'heldAt'>;
}

/** What one item wants of one caption file. */
export interface FileTask {
  file: string;
  path: string;
  kind: Format['kind'];
}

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
  { locator, unsaved, encoding, tables }: DiskView,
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
      const [{ location, task }] = routes;
      const held = format.kind === 'table' ? tables?.heldAt(task.path) : undefined;
      const source = typeof key === 'string' ? new SavedFile(location, format, encoding, held?.codec) : key;
      const { text, isDone } = rewrite(
        held?.format ?? format,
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
