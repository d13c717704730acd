/** Keeps a table parsed between two versions of its text, so that a small change costs only the rows around it. */

import type { CaptionRow } from '../format';
import { differenceBetween } from '../splice';
import { checkedCaption } from './cell-parts';
import type { Cell, Table, TableRecord, TableSyntax } from './table';

/** The records of one name. */
interface RowGroup {
  records: TableRecord[];
  /** Once it has been read: the row, or why there is none. */
  read?: CaptionRow | Error;
}

const cellsIn = (records: TableRecord[]): Cell[] =>
  records.length === 1 ? records[0].cells : records.flatMap(({ cells }) => cells);

/** One version of a table, whose rows are read when they are first asked for. */
export class OpenTable {
  private readonly groups = new Map<string, RowGroup>();

  constructor(
    private readonly syntax: TableSyntax,
    readonly table: Table,
    private text: string,
  ) {
    for (const record of table.records) this.add(record);
  }

  recordsOf(name: string): TableRecord[] | undefined {
    return this.groups.get(name)?.records;
  }

  /** In the order of the file. A row that has not changed is the same object as before. */
  forEachRow(visit: (name: string, row: CaptionRow | Error) => void): void {
    for (const [name, group] of this.groups) {
      try {
        group.read ??= { name, caption: checkedCaption(cellsIn(group.records)) };
      } catch (error) {
        group.read = error as Error;
      }
      visit(name, group.read);
    }
  }

  /** Becomes the table of another text. If it returns false, it serves only to hand its rows on. */
  follow(syntax: TableSyntax, text: string): boolean {
    if (syntax !== this.syntax) return false;
    const difference = differenceBetween(this.text, text);
    if (!difference) return true;
    const replaced = this.table.follow?.(text, difference);
    if (!replaced) return false;
    this.text = text;
    const { gone, come } = replaced;
    const names = new Set([...gone, ...come].map(({ name }) => name));
    const before = new Map([...names].map((name) => [name, this.groups.get(name)]));
    // A name that is new, or in another place, changes the order of the rows unless it comes last.
    const isInOrder = gone.every(({ name }, at) => name === come[at]?.name);
    if (isInOrder && (gone.length === come.length || come.at(-1) === this.table.records.at(-1))) {
      for (const name of names) this.groups.set(name, { records: [] });
      for (const record of this.table.records) if (names.has(record.name)) this.add(record);
    } else {
      const old = new Map(this.groups);
      this.groups.clear();
      for (const record of this.table.records) {
        if (names.has(record.name)) this.add(record);
        else this.groups.set(record.name, old.get(record.name) as RowGroup);
      }
    }
    this.inherit(before);
    return true;
  }

  /** Takes over the rows of an earlier version that have the same cells. */
  succeed(earlier: OpenTable): void {
    this.inherit(earlier.groups);
  }

  private inherit(earlier: Map<string, RowGroup | undefined>): void {
    for (const [name, old] of earlier) {
      const group = this.groups.get(name);
      if (group && old?.read && areSameCells(cellsIn(old.records), cellsIn(group.records)))
        group.read = old.read;
    }
  }

  private add(record: TableRecord): void {
    const group = this.groups.get(record.name);
    if (group) group.records.push(record);
    else this.groups.set(record.name, { records: [record] });
  }
}

const areSameCells = (a: Cell[], b: Cell[]) =>
  a.length === b.length &&
  a.every(({ content, meaning }, at) => content === b[at].content && meaning === b[at].meaning);

export type TableOpener = (syntax: TableSyntax, text: string) => OpenTable | undefined;

export const openAfresh: TableOpener = (syntax, text) => {
  const table = syntax.open(text);
  return table && new OpenTable(syntax, table, text);
};

/** An opener for the versions of one file. What it gives is good until it is called again. */
export function followingOpener(): TableOpener {
  let latest: OpenTable | undefined;
  return (syntax, text) => {
    const earlier = latest;
    latest = undefined;
    latest = earlier?.follow(syntax, text) ? earlier : openAfresh(syntax, text);
    if (earlier && latest !== earlier && syntax.copiesCells) latest?.succeed(earlier);
    return latest;
  };
}
