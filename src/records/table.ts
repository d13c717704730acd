/** Cells as they were saved, column by column, before their kinds are known. */
export class RecordTable {
  /** A column has no entry for a row that lacks the field. */
  readonly columns = new Map<string, unknown[]>();
  /** Of each row that was kept, counted from 1 with those that were not. */
  readonly rowNumbers: number[] = [];
  /** `row` indexes the kept rows, and is absent for one that was left out. */
  readonly faults: { number: number; row?: number; message: string }[] = [];
  private seen = 0;

  /** Where semicolons part the cells, `1,250` is a number below two. */
  constructor(readonly prefersDecimalComma = false) {}

  add(cells: Iterable<readonly [string, unknown]>, fault?: string): void {
    const row = this.rowNumbers.push(++this.seen) - 1;
    for (const [name, cell] of cells) this.column(name)[row] = cell;
    if (fault) this.faults.push({ number: this.seen, row, message: `Row ${this.seen} ${fault}` });
    if (this.rowNumbers.length * this.columns.size > MAX_CELLS)
      throw new Error(`The records have more than ${MAX_CELLS / 1e6} million cells, which is the limit.`);
  }

  leaveOut(reason: string): void {
    this.faults.push({ number: ++this.seen, message: `Row ${this.seen} is left out: ${reason}` });
  }

  column(name: string): unknown[] {
    const column = this.columns.get(name) ?? [];
    if (this.columns.set(name, column).size > MAX_FIELDS)
      throw new Error(`The records have more than ${MAX_FIELDS} fields, which is the limit.`);
    return column;
  }
}

const MAX_FIELDS = 2000;
const MAX_CELLS = 20_000_000;
