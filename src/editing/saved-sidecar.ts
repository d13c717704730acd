import fs from 'node:fs';
import { decodeText, encodeText, MAX_CAPTION_BYTES } from '../captions/index';
import { type Permissions, permissionsOf, statEntry } from './atomic-file';
import type { Change, Subject } from './changes';
import type { Location } from './locations';

/** One item's way to a sidecar. */
export interface Route {
  location: Location;
  subject: Subject;
  resolved: Subject;
}

/** A text sidecar as it is on disk now, or the lack of one. */
export class SavedSidecar {
  readonly text: string = '';
  private readonly bytes?: Buffer;
  private readonly permissions?: Permissions;
  private encoded?: { text: string; bytes: Uint8Array };

  constructor(
    private readonly realPath: string,
    private readonly encoding: string | undefined,
  ) {
    const stats = statEntry(realPath);
    if (!stats) return;
    if (!stats.isFile()) throw new Error('Something other than a file has this name.');
    checkSize(stats.size);
    this.permissions = permissionsOf(stats);
    this.bytes = fs.readFileSync(realPath);
    this.text = decodeText(this.bytes, encoding);
  }

  /** Throws if the file cannot hold this text. */
  encode(text: string): Uint8Array {
    if (this.encoded?.text === text) return this.encoded.bytes;
    const bytes = encodeText(text, this.bytes, this.encoding);
    checkSize(bytes.length);
    this.encoded = { text, bytes };
    return bytes;
  }

  /** What gives the items on `routes` this text, and which of them each change serves. */
  changesTo<R extends Route>(text: string, routes: R[]): [Change, R[]][] {
    const before = this.bytes;
    if (text !== '') {
      const after = this.encode(text);
      return [[{ kind: 'write', path: this.realPath, before, after, ...subjectsOf(routes) }, routes]];
    }
    // An empty file stops trainers, and so does a dangling link. So of a link, the link goes:
    // its target may be the caption of other items too.
    const byEntry = new Map<string, R[]>();
    for (const route of routes) {
      byEntry.set(route.location.entry, [...(byEntry.get(route.location.entry) ?? []), route]);
    }
    return [...byEntry].map(([path, sharing]) => {
      const target = sharing[0].location.link;
      const common = { path, ...subjectsOf(sharing) };
      return target === undefined
        ? [{ kind: 'write', before, permissions: this.permissions, ...common }, sharing]
        : [{ kind: 'remove-link', target, ...common }, sharing];
    });
  }
}

function subjectsOf(routes: Route[]): Pick<Change, 'subjects' | 'resolvedSubjects'> {
  const subjects = routes.map(({ subject }) => subject);
  const linked = routes.some(({ subject, resolved }) => subject.path !== resolved.path);
  return linked ? { subjects, resolvedSubjects: routes.map(({ resolved }) => resolved) } : { subjects };
}

function checkSize(bytes: number): void {
  if (bytes > MAX_CAPTION_BYTES) {
    throw new Error(`A caption file may have at most ${MAX_CAPTION_BYTES.toLocaleString('en')} bytes.`);
  }
}
