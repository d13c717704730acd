import { constants } from 'node:fs';
import { decodeText, encodeText, encodingFor, type Format } from '../../captions/index';
import { checkMemory } from '../../captions/limits';
import { isSettled } from '../../scan/pairing/family-stamp';
import type { ChangeSubject, Planned } from '../history/changes';
import { checkWritable, type FileStats, readWhole } from './atomic-file';
import type { Location, Locator } from './locations';
import { mayRemove, permissionsAt } from './permissions';

/** Of memory for each byte of a table, which is held as it was read, as it is now and as it will be. */
const EDIT_BYTES = { narrow: 7, wide: 12 };
/** One such character doubles the size of a string. */
const TWO_BYTES = /[\u0100-\uffff]/;

/** One item's way to a caption file. */
export interface FileRoute {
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
    this.text = decodeText(this.bytes, this.encoding);
    checkMemory(stats.size * (TWO_BYTES.test(this.text) ? EDIT_BYTES.wide : EDIT_BYTES.narrow));
  }

  /** What gives the items on `routes` this text, and which of them each change serves. Throws if none can. */
  changesTo<R extends FileRoute>(text: string, routes: R[]): (Planned & { routes: R[] })[] {
    const { bytes: before, seen } = this;
    const { real, stats } = this.location;
    if (text !== '') {
      checkWritable(real, stats);
      const after = encodeText(text, before, this.encoding);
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

export function subjectsOf(routes: FileRoute[]): {
  subjects: ChangeSubject[];
  resolvedSubjects?: ChangeSubject[];
} {
  const subjects = routes.map(({ subject }) => subject);
  const linked = routes.some(({ subject, resolved }) => subject.path !== resolved.path);
  return linked ? { subjects, resolvedSubjects: routes.map(({ resolved }) => resolved) } : { subjects };
}
