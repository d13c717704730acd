import { JSON_STRING_TOKEN, parseJson } from '../captions/json';
import { RecordTable } from './table';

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
