import { hash } from 'node:crypto';
import { basename, dirname } from 'node:path';
import { groupBy } from '../captions/grouping';
import type { UserData } from '../store/index';
import { Notebook, type Notes } from './notes';

/** What we know of a file that an export wrote. */
export interface ExportRecord {
  /** Of what exports have put there, the newest last: `undo` brings an earlier one back. */
  hashes: string[];
  /** For a sidecar beside its item: the names of the files that its caption came from. */
  from?: string[];
  /** The real paths of the items that an edit has since left without one of their caption files. */
  emptied?: string[];
  /** An edit has been made while it held the captions, so it is an export no more. */
  isSource?: boolean;
  /** For a table: the real path of the folder that it was exported from, and when, in milliseconds. */
  folder?: string;
  time?: number;
}

/** An export may write a sidecar for each of 100,000 items, so a directory's records are one note. */
interface DirectoryNote {
  path: string;
  files: Map<string, ExportRecord>;
}

/** The table of the user data. */
export const EXPORTS = 'exports';

export type Amendment = [path: string, amend: (record: ExportRecord) => ExportRecord];

export const withEmptied = (items: string[]) => (record: ExportRecord) => ({
  ...record,
  emptied: [...new Set([...(record.emptied ?? []), ...items])],
});

export const contentHash = (bytes: Uint8Array) => hash('sha256', bytes, 'base64url').slice(0, 22);

/** The files that exports have written, by real path. It is user data, so it outlives the cache. */
export class ExportLog {
  private readonly notes: Notes<DirectoryNote>;

  constructor(userData: UserData) {
    this.notes = Notebook.of(userData).notes(EXPORTS);
  }

  get isEmpty(): boolean {
    return this.notes.all().size === 0;
  }

  at(path: string): ExportRecord | undefined {
    return this.notes.all().get(dirname(path))?.files.get(basename(path));
  }

  amend(amendments: Amendment[]): void {
    const byDirectory = groupBy(amendments, ([path]) => dirname(path));
    this.notes.change((notes) =>
      [...byDirectory].map(([directory, own]) => {
        const files = new Map(notes.get(directory)?.files);
        for (const [path, amend] of own)
          files.set(basename(path), amend(files.get(basename(path)) ?? { hashes: [] }));
        return [directory, { path: directory, files }];
      }),
    );
  }
}
