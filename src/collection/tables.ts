import { checkMemory, OverMemory } from '../captions/limits';
import { mayBeTable } from '../captions/tables/index';
import type { Tag } from '../captions/tag-list';
import type { Origin } from './entry';
import { readHead, statFile } from './files';
import { isMetadata, RowNames } from './row-names';
import { readShared, type SharedFile } from './shared-files';

/** A broken table could have a fault on every line. */
const FAULTS_SHOWN = 5;

/** Bytes of memory for each byte of a table, measured on COCO and JSON Lines. */
const [HELD, WHILE_READ] = [3, 6];
const FEW_BYTES = 2 ** 24;

/** A stamp begins with its file's size. */
const bytesOf = (file?: SharedFile) => (file?.table ? Number.parseInt(file.stamp, 10) : 0);

/** A folder's tables and tag lists, and which rows belong to which items. */
export class Tables {
  /** The rows of each item. */
  rows = new Map<string, Origin[]>();
  /** Grows whenever the tag lists change. */
  tagRevision = 0;
  private readonly files = new Map<string, SharedFile>();
  private naming = new Set<string>();
  private stale = false;
  private bytesHeld = 0;

  constructor(private readonly options: { folder: string; encoding?: string }) {}

  has(path: string): boolean {
    return this.files.has(path);
  }

  tags(): Tag[] {
    return this.sorted().flatMap(([, { tags }]) => tags ?? []);
  }

  problems(): { path: string; message: string }[] {
    return [...this.files].flatMap(([path, { fault, table }]) => {
      const faults = fault ? [fault] : ((this.naming.has(path) || isMetadata(path)) && table?.faults) || [];
      const more =
        faults.length > FAULTS_SHOWN ? [`${faults.length - FAULTS_SHOWN} more lines could not be read.`] : [];
      return [...faults.slice(0, FAULTS_SHOWN), ...more].map((message) => ({ path, message }));
    });
  }

  /** Takes in a file that no picture claims, or with `present` false, that it is gone or claimed. */
  take(path: string, present: boolean): void {
    const known = this.files.get(path);
    const read = present ? this.read(path, known) : undefined;
    if (read === known) return;
    this.bytesHeld += bytesOf(read) - bytesOf(known);
    if (read?.table || read?.tags || read?.fault) this.files.set(path, read);
    else this.files.delete(path);
    if (read?.table || known?.table) this.stale = true;
    if (read?.tags || known?.tags) this.tagRevision++;
  }

  /** Matches rows to items, if either have changed, and returns the items that may have other rows now. */
  link(items: ReadonlyMap<string, unknown>, itemsChanged: boolean): string[] {
    if (!this.stale && !itemsChanged) return [];
    const before = this.rows;
    const names = new RowNames(items);
    this.stale = false;
    this.rows = new Map();
    this.naming = new Set();
    for (const [path, { table }] of this.sorted()) {
      for (const { name, caption } of table?.rows ?? []) {
        const file = names.find(path, name);
        if (file === undefined) continue;
        const origin: Origin = {
          path,
          kind: 'table',
          name,
          caption,
          takesKeywords: !table?.sentencesOnly,
        };
        this.rows.get(file)?.push(origin) ?? this.rows.set(file, [origin]);
        this.naming.add(path);
      }
    }
    return [...new Set([...before.keys(), ...this.rows.keys()])];
  }

  /** Tables that each fit in memory may not fit together. */
  private read(path: string, known?: SharedFile): SharedFile | undefined {
    const absolute = `${this.options.folder}/${path}`;
    if (this.bytesHeld > FEW_BYTES && !known?.table) {
      try {
        const { size } = statFile(absolute);
        if (mayBeTable(path, readHead(absolute))) checkMemory(HELD * this.bytesHeld + WHILE_READ * size);
      } catch (error) {
        if (error instanceof OverMemory) return { stamp: '', fault: error.message };
      }
    }
    return readShared(absolute, this.options.encoding, known);
  }

  private sorted(): [string, SharedFile][] {
    return [...this.files].sort(([a], [b]) => (a < b ? -1 : 1));
  }
}
