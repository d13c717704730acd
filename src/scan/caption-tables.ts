import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { encodingFor } from '../captions/encoding';
import type { Origin } from '../captions/entry';
import type { CaptionRow, Format, Reading } from '../captions/format';
import { formatOf } from '../captions/index';
import { checkMemory, OverMemory } from '../captions/limits';
import { mayBeTable } from '../captions/tables/index';
import { TableText } from '../captions/tables/table-text';
import { unreadTable } from '../captions/tables/unread';
import { mayBeTagList, parseTagList } from '../captions/tag-lists/read';
import { TagRules } from '../captions/tag-lists/rules';
import type { TagList, TagReading } from '../captions/tag-lists/tag';
import { type Amendment, type ExportLog, withEmptied } from '../user-data/export-log';
import { type FileProblem, type ReadOptions, readHead, readText, reasonOf, stampOf, statFile } from './files';
import { ExportedTable, type Others } from './outputs/exported-table';
import { isMetadata, RowNames } from './row-names';

/** A file that is no item's own: a table of captions, a tag list, or neither. */
export interface SharedFile {
  stamp: string;
  table?: Reading;
  held?: HeldTable;
  list?: TagReading;
  /** For a table that we cannot understand: the files that it names, and what to say if they are items. */
  unread?: ReturnType<typeof unreadTable>;
  /** Why a file that looks like one of them could not be read. */
  fault?: string;
}

/** The largest tag lists in use have a few hundred thousand lines, in about 20 MB. */
const MAX_TAG_LIST_BYTES = 64 * 2 ** 20;

/** A table as it was last decoded and parsed, from which its next version is soon had. */
export interface HeldTable {
  format: Format;
  codec: TableText;
}

function holdTable(path: string): HeldTable | undefined {
  const format = formatOf(path, false)?.following?.();
  return format && { format, codec: new TableText() };
}

function readTable(path: string, { format, codec }: HeldTable, encoding?: string): Reading | undefined {
  checkMemory(2 * statFile(path, format.maxBytes).size);
  return format.read(codec.decodeText(readFileSync(path), encodingFor(path, encoding)));
}

/** Gives `known` back if the file has not changed, and undefined if it is gone. */
export function readShared(
  path: string,
  encoding: string | undefined,
  known?: SharedFile,
): SharedFile | undefined {
  let stamp: string;
  let head: string;
  try {
    stamp = stampOf(statFile(path));
    if (known?.stamp === stamp) return known;
    head = readHead(path);
  } catch (error) {
    const expected = /(^|\/)metadata\.\w+$/.test(path) && (error as NodeJS.ErrnoException).code !== 'ENOENT';
    return expected ? { stamp: '', fault: reasonOf(error) } : undefined;
  }
  try {
    const held = mayBeTable(path, head) ? (known?.held ?? holdTable(path)) : undefined;
    const table = held && readTable(path, held, encoding);
    if (table) return { stamp, table, held };
    if (!mayBeTagList(path, head)) return { stamp, unread: unreadTable(path, head) };
    return { stamp, list: parseTagList(path, readText(path, MAX_TAG_LIST_BYTES, encoding)) };
  } catch (error) {
    return { stamp, fault: reasonOf(error) };
  }
}

/** A broken table could have a fault on every line. */
const FAULTS_SHOWN = 5;

/** Bytes of memory for each byte of a table, measured on COCO and JSON Lines. */
const [HELD, WHILE_READ] = [5, 6];
const FEW_BYTES = 2 ** 24;

/** A stamp begins with its file's size. */
const bytesOf = (file?: SharedFile) => (file?.table ? Number.parseInt(file.stamp, 10) : 0);

/** The rows of a table that have gone, and those that have come in their place. */
interface RowChange {
  path: string;
  gone: CaptionRow[];
  come: CaptionRow[];
}

/** Undefined if more than rows has changed. A format that follows a file keeps the rows that stay as they are. */
function rowChange(path: string, before?: Reading, after?: Reading): RowChange | undefined {
  if (!before || !after || before.sentencesOnly !== after.sentencesOnly) return undefined;
  if (!isDeepStrictEqual(before.controls, after.controls)) return undefined;
  const [old, rows] = [before.rows, after.rows];
  let [head, tail] = [0, 0];
  const shorter = Math.min(old.length, rows.length);
  while (head < shorter && old[head] === rows[head]) head++;
  while (head + tail < shorter && old[old.length - 1 - tail] === rows[rows.length - 1 - tail]) tail++;
  return { path, gone: old.slice(head, old.length - tail), come: rows.slice(head, rows.length - tail) };
}

const originOf = (path: string, { name, caption }: CaptionRow, table?: Reading): Origin => ({
  path,
  kind: 'table',
  name,
  caption,
  takesKeywords: !table?.sentencesOnly,
});

/** A folder's tables and tag lists, and which rows belong to which items. */
export class CaptionTables {
  /** The rows of each item. */
  rows = new Map<string, Origin[]>();
  /** The pictures that a table names as a trainer's inputs. */
  controls = new Set<string>();
  /** Grows whenever the tag lists change. */
  tagRevision = 0;
  private readonly files = new Map<string, SharedFile>();
  /** The tables that an export wrote, or that look so, and those of them that are not read. */
  private readonly exported = new Map<string, ExportedTable>();
  private outputs = new Set<string>();
  private naming = new Set<string>();
  private ruled?: { revision: number; rules: TagRules };
  private stale = false;
  /** What has changed since the rows were matched to items by `names`, unless all of that is stale. */
  private rowChanges: RowChange[] = [];
  private names?: RowNames;
  private bytesHeld = 0;

  constructor(
    private readonly options: ReadOptions,
    private readonly log?: ExportLog,
  ) {}

  has(path: string): boolean {
    return this.files.has(path);
  }

  heldAt(path: string): HeldTable | undefined {
    return this.files.get(path)?.held;
  }

  isOutput(path: string): boolean {
    return this.outputs.has(path);
  }

  /** Whether it names any item, and is no output. */
  isSource(path: string): boolean {
    return this.naming.has(path);
  }

  /** What the export log needs before a write: which exports now hold the captions, and which rows it outdates. */
  amendments(emptied: Map<string, string>): Amendment[] {
    return [...this.exported].flatMap(([name, table]): Amendment[] => {
      if (this.isSource(name))
        return table.record?.isSource ? [] : [[table.path, (record) => ({ ...record, isSource: true })]];
      const items = [...emptied].flatMap(([file, path]) => (table.has(file) ? path : []));
      return items.length > 0 ? [[table.path, withEmptied(items)]] : [];
    });
  }

  tagLists(): TagList[] {
    return this.sorted().flatMap(([path, { list }]) => (list ? { path, tags: list.tags } : []));
  }

  get tagRules(): TagRules {
    if (this.ruled?.revision !== this.tagRevision)
      this.ruled = { revision: this.tagRevision, rules: new TagRules(this.tagLists()) };
    return this.ruled.rules;
  }

  problems(): FileProblem[] {
    return [...this.files].flatMap(([path, { fault, table, list, unread }]) => {
      if (unread) return this.naming.has(path) ? [{ path, message: unread.fault }] : [];
      if (this.outputs.has(path)) {
        const message = this.exported.get(path)?.problem;
        return message ? [{ path, message }] : [];
      }
      const faults = fault
        ? [fault]
        : list?.faults || ((this.naming.has(path) || isMetadata(path)) && table?.faults) || [];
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
    if (read?.table || read?.list || read?.fault || read?.unread) this.files.set(path, read);
    else this.files.delete(path);
    const former = this.exported.get(path);
    // An export that has become the source stays that, whatever it holds.
    const isSettled = former?.record?.isSource && this.naming.has(path);
    const exported =
      read?.table && (isSettled ? former : ExportedTable.at(this.options.folder, path, this.log));
    const change = exported === former ? rowChange(path, known?.table, read?.table) : undefined;
    if (change) this.rowChanges.push(change);
    else if (read?.table || known?.table || read?.unread) this.stale = true;
    if (exported) this.exported.set(path, exported);
    else this.exported.delete(path);
    if (read?.list || known?.list) this.tagRevision++;
  }

  /**
   * Matches rows to items, if either have changed, and returns the items that may have other rows now. `ownOf`
   * tells what an item's other files say, and `touched` has the items for which that may have changed.
   */
  link(
    items: ReadonlyMap<string, unknown>,
    itemsChanged: boolean,
    touched: Set<string>,
    ownOf: (file: string, rows?: Origin[]) => Others,
  ): string[] {
    /** A table is weighed against those that were linked before it. */
    const othersThan = (path: string) => (file: string) => {
      const all = this.rows.get(file) ?? [];
      const { origins, shownIn } = ownOf(file, all);
      const own = all.findIndex((row) => row.path === path);
      return { origins: [...origins, ...(own < 0 ? all : all.slice(0, own))], shownIn };
    };
    const relinked = new Set<string>();
    const changes = this.rowChanges.splice(0);
    if (!this.stale && !itemsChanged && changes.every((change) => this.relink(change, relinked))) {
      for (const [path, table] of this.exported) table.compare([...touched, ...relinked], othersThan(path));
      if ([...this.exported].every(([path, { isOutput }]) => isOutput === this.outputs.has(path)))
        return [...relinked];
    }
    const before = [...relinked, ...this.rows.keys(), ...this.controls];
    const names = new RowNames(items);
    this.names = names;
    this.stale = false;
    this.rows = new Map();
    this.controls = new Set();
    this.naming = new Set();
    this.outputs = new Set();
    for (const [path, { table, unread }] of this.byPrecedence()) {
      if (unread?.names.some((name) => names.find(path, name))) this.naming.add(path);
      const rows = (table?.rows ?? []).flatMap(({ name, caption }) => {
        const file = names.find(path, name);
        return file === undefined ? [] : { file, name, caption };
      });
      const exported = this.exported.get(path);
      exported?.link(new Map(rows.map(({ file, caption }) => [file, caption])), othersThan(path));
      if (exported?.isOutput) {
        this.outputs.add(path);
        continue;
      }
      for (const row of rows) {
        const origin = originOf(path, row, table);
        this.rows.get(row.file)?.push(origin) ?? this.rows.set(row.file, [origin]);
        this.naming.add(path);
      }
      for (const name of table?.controls ?? []) {
        const file = names.find(path, name);
        if (file !== undefined) this.controls.add(file);
      }
    }
    return [...new Set([...before, ...this.rows.keys(), ...this.controls])];
  }

  /** Adds the items that it changes to `relinked`. False where the order of an item's rows is in doubt. */
  private relink({ path, gone, come }: RowChange, relinked: Set<string>): boolean {
    const { names } = this;
    const { table } = this.files.get(path) ?? {};
    if (!names || !table || !this.naming.has(path)) return false;
    const isInPlace = gone.length === come.length && gone.every(({ name }, at) => name === come[at].name);
    for (const { name } of isInPlace ? [] : gone) {
      const file = names.find(path, name);
      if (file === undefined) continue;
      const others = this.rows.get(file)?.filter((row) => row.path !== path || row.name !== name) ?? [];
      if (others.length > 0) this.rows.set(file, others);
      else this.rows.delete(file);
      relinked.add(file);
    }
    for (const row of come) {
      const file = names.find(path, row.name);
      if (file === undefined) continue;
      const rows = this.rows.get(file) ?? [];
      const place = rows.findIndex((each) => each.path === path && each.name === row.name);
      if (place < 0 && rows.length > 0) return false;
      this.rows.set(file, rows.toSpliced(Math.max(0, place), 1, originOf(path, row, table)));
      relinked.add(file);
    }
    return isInPlace || table.rows.some(({ name }) => names.find(path, name) !== undefined);
  }

  /** Of several exports that have outlived their sources, the newest holds the captions. */
  private byPrecedence(): [string, SharedFile][] {
    const age = (path: string) => {
      const table = this.exported.get(path);
      if (!table || table.record?.isSource) return -2;
      return table.record?.time === undefined ? -1 : Number.MAX_SAFE_INTEGER - table.record.time;
    };
    return this.sorted().sort(([a], [b]) => age(a) - age(b));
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
