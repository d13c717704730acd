/** Tells the caption files that exports wrote from those that captions are read from. */

import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { attempt } from '../../captions/attempt';
import { isCaptioned } from '../../captions/caption';
import { type Entry, isSidecarOrigin, type Origin } from '../../captions/entry';
import { memoised } from '../../captions/grouping';
import { realPath, realPathOf } from '../../store/paths';
import {
  type Amendment,
  contentHash,
  type ExportLog,
  type ExportRecord,
  withEmptied,
} from '../../user-data/export-log';
import type { CaptionTables } from '../caption-tables';
import { parentOf } from '../folder-tree';
import type { ItemFiles } from '../item-files';

/** Whether an entry may omit an exported sidecar's caption, so that its files cannot be rebuilt from it. */
export const mayHaveOutputs = ({ origins }: Entry) =>
  origins.some((origin) => isSidecarOrigin(origin) && !origin.takesKeywords && !isCaptioned(origin.caption));

/** The text and XMP files that exports have written into a folder. One that has been changed is the user's own. */
class ExportedSidecars {
  private readonly realDirectory = memoised((directory: string) => realPathOf(join(this.folder, directory)));

  constructor(
    private readonly folder: string,
    private readonly log?: ExportLog,
  ) {}

  realPathOf(path: string): string {
    return join(this.realDirectory(parentOf(path)), posix.basename(path));
  }

  /** Undefined unless the file is as an export wrote it. */
  recordOf(path: string): ExportRecord | undefined {
    const record = this.log && !this.log.isEmpty ? this.log.at(this.realPathOf(path)) : undefined;
    return attempt(() =>
      record?.hashes.includes(contentHash(readFileSync(join(this.folder, path)))) ? record : undefined,
    );
  }

  /** The item's sidecars that are copies of its other caption files, for as long as those are there. */
  outputsOf(own: ItemFiles | undefined, rows: Origin[] = []): Origin[] {
    if (!own || !this.log || this.log.isEmpty) return [];
    const { file, origins, embedded } = own;
    const isPresent = (name: string) =>
      [...origins, ...rows].some(({ path }) => posix.basename(path) === name);
    return origins.filter(({ kind, path }) => {
      // An XMP sidecar stands in for the fields inside its picture, so a removal has to reach it.
      const record = kind === 'text' || (kind === 'xmp' && !embedded) ? this.recordOf(path) : undefined;
      if (!record?.from?.length) return false;
      return record.from.every(isPresent) || record.emptied?.includes(join(realPath(this.folder), file));
    });
  }

  /** The outputs stay the item's files, to move with it, but say nothing and take no edit. */
  withoutOutputs(own: ItemFiles, rows?: Origin[]): ItemFiles {
    const outputs = this.outputsOf(own, rows);
    if (outputs.length === 0) return own;
    const unread = { caption: { keywords: [], sentences: [] }, takesKeywords: false };
    return {
      ...own,
      origins: own.origins.map((each) => (outputs.includes(each) ? { ...each, ...unread } : each)),
    };
  }
}

/** Which of a folder's caption files are the outputs of exports, and so are neither read nor edited. */
export class Outputs {
  readonly sidecars: ExportedSidecars;

  constructor(
    private readonly folder: string,
    private readonly own: ReadonlyMap<string, ItemFiles>,
    private readonly tables: CaptionTables,
    private readonly log?: ExportLog,
  ) {
    this.sidecars = new ExportedSidecars(folder, log);
  }

  /** Whether a table, or a sidecar of this item, is an output. */
  has(file: string, path: string): boolean {
    if (this.tables.isOutput(path)) return true;
    return !!this.sidecars.recordOf(path) && this.sidecarsOf(file).some((each) => each.path === path);
  }

  /** An item's sidecars and embedded fields, without the outputs. */
  sourcesOf(file: string, rows?: Origin[]): Origin[] {
    const own = this.own.get(file);
    const outputs = this.sidecars.outputsOf(own, rows);
    return own?.origins.filter((origin) => !outputs.includes(origin)) ?? [];
  }

  /** Keeps a write from changing which files are outputs. `emptied` are the items that lose a file's whole caption. */
  beforeWriting(emptied: string[] = []): void {
    const root = realPath(this.folder);
    const items = new Map(emptied.map((file) => [file, join(root, file)]));
    const ofSidecars = [...items].flatMap(([file, item]) =>
      this.sidecarsOf(file).map(
        ({ path }): Amendment => [this.sidecars.realPathOf(path), withEmptied([item])],
      ),
    );
    this.log?.amend([...this.tables.amendments(items), ...ofSidecars]);
  }

  private sidecarsOf(file: string): Origin[] {
    return this.sidecars.outputsOf(this.own.get(file), this.tables.rows.get(file));
  }
}
