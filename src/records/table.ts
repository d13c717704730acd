import { JSON_STRING_TOKEN, parseJson } from '../captions/json';
import { isFilled, readGrid } from '../captions/tables/csv/grid';

const TOTAL = /^\s*(?:grand )?totals?:?\s*$/i;

function namesOf(header: string[]): string[] {
  const names = new Set<string>();
  header.forEach((cell, index) => {
    const name = cell.trim() || `column ${index + 1}`;
    let unique = name;
    for (let copy = 2; names.has(unique); copy++) unique = `${name} ${copy}`;
    names.add(unique);
  });
  return [...names];
}

/** The first row names the fields. */
export function readCsv(saved: string): RecordTable {
  const { rows: grid, delimiter } = readGrid(saved);
  const [header = [], ...rows] = grid;
  const hasTotal = rows.filter(([first]) => TOTAL.test(first)).length === 1;
  const table = new RecordTable(delimiter === ';');
  const names = namesOf(header);
  const width = header.findLastIndex(isFilled) + 1;
  for (const name of names.slice(0, width)) table.column(name);
  for (const row of rows) {
    const mismatch = `has ${row.length} of the header's ${width} cells`;
    if (row.slice(names.length).some(isFilled))
      table.leaveOut(`it has ${row.length} cells, and the header ${names.length}.`);
    else if (hasTotal && row === rows.at(-1) && TOTAL.test(row[0]))
      table.leaveOut('it is a total of the others.');
    else {
      const cells = row.flatMap((cell, index) => (isFilled(cell) ? [[names[index], cell] as const] : []));
      table.add(cells, row.length < width ? `${mismatch}. The rest count as missing.` : undefined);
    }
  }
  return table;
}

const MAX_DEPTH = 16;
const LONG_INTEGER = /(?<![\d.])\d{16}/;
const STRING_OR_NUMBER = new RegExp(String.raw`${JSON_STRING_TOKEN}|-?\d[\d.eE+-]*`, 'gs');

const isObject = (value: unknown): value is object =>
  Object.prototype.toString.call(value) === '[object Object]';

/** A nested object's fields are named by their paths. Those of a list of objects become lists. */
function flatten(object: object, cells = new Map<string, unknown>(), prefix = '', depth = 0) {
  if (depth > MAX_DEPTH) return cells;
  for (const [key, value] of Object.entries(object)) {
    const name = prefix + key;
    if (isObject(value)) flatten(value, cells, `${name}.`, depth + 1);
    else if (Array.isArray(value) && value.some(isObject)) {
      const members = value.filter(isObject).map((each) => flatten(each, new Map(), `${name}.`, depth + 1));
      for (const path of new Set(members.flatMap((member) => [...member.keys()])))
        cells.set(
          path,
          members.flatMap((member) => member.get(path) ?? []),
        );
    } else if (value instanceof Date) cells.set(name, value.toJSON());
    else if (Array.isArray(value)) cells.set(name, value.flat(MAX_DEPTH).filter(isScalar));
    else cells.set(name, ArrayBuffer.isView(value) ? Object.values(value) : value);
  }
  return cells;
}

const isScalar = (value: unknown) => value === null || typeof value !== 'object';

function addObject(table: RecordTable, row: unknown): void {
  if (isObject(row)) table.add(flatten(row));
  else table.leaveOut('it is not a valid JSON object.');
}

export function readObjects(rows: Iterable<unknown>): RecordTable {
  const table = new RecordTable();
  for (const row of rows) addObject(table, row);
  return table;
}

/** Keeps all the digits of a 64-bit id. */
function parseRecords(json: string): unknown {
  const exact = LONG_INTEGER.test(json)
    ? json.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token))
    : json;
  return parseJson(exact);
}

/** An object on each line, or one array of them. */
export function readJson(text: string): RecordTable {
  const whole = text.trimStart().startsWith('[') && parseRecords(text);
  if (Array.isArray(whole)) return readObjects(whole);
  const table = new RecordTable();
  for (const [line] of text.matchAll(/\S[^\r\n]*/g)) {
    let row: unknown;
    try {
      row = line[0] === '{' && parseRecords(line.trimEnd());
    } catch (error) {
      table.leaveOut((error as Error).message);
      continue;
    }
    addObject(table, row);
  }
  return table;
}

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
