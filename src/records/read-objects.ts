import { Table } from './table';

const MAX_DEPTH = 16;
const LONG_INTEGER = /(?<![\d.])\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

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

export function readObjects(rows: Iterable<unknown>): Table {
  const table = new Table();
  for (const row of rows) {
    if (isObject(row)) table.add(flatten(row));
    else table.leaveOut('it is not a valid JSON object.');
  }
  return table;
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Keeps all the digits of a 64-bit id, and takes the NaN that Python writes. */
function parseRecords(json: string): unknown {
  const exact = LONG_INTEGER.test(json)
    ? json.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token))
    : json;
  return parse(exact) ?? parse(exact.replace(NOT_A_NUMBER, (token) => (token[0] === '"' ? token : 'null')));
}

const NOT_A_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g;

/** An object on each line, or one array of them. */
export function readJson(text: string): Table {
  const whole = text.trimStart().startsWith('[') && parseRecords(text);
  if (Array.isArray(whole)) return readObjects(whole);
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  return readObjects(lines.map((line) => parseRecords(line.trim())));
}
