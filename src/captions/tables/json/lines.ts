import { isDeepStrictEqual } from 'node:util';
import { parse } from '#jsonc-parser';
import { parseJson } from '../../json';
import {
  checkRows,
  followLines,
  type LineReading,
  type LineRecord,
  lineEnd,
  lineStart,
  linesAfter,
  nextLine,
  withoutLines,
} from '../lines';
import type { PlacedRecord, Table, TableRecord, TableSyntax } from '../table';
import { blanksOf, isObject, JsonFields, type JsonSource, objectsLike } from './object';

const SEED = '\n';

const OPENS_OBJECT = /^\s*\{/;
/** Of a damaged line, in search of its name. The tolerant parser recurses, and this much cannot nest too deeply. */
const SALVAGED_LENGTH = 3000;

/** A line past a limit gives its error, since it costs no other line. */
function lineValue(line: string): unknown {
  try {
    return OPENS_OBJECT.test(line) ? parseJson(line) : undefined;
  } catch (error) {
    return error;
  }
}

/** `sourceOf` finds a record's line when it is placed, which may be in a later version of the text. */
function readLines(
  text: string,
  fields: JsonFields,
  sourceOf: (record: TableRecord) => JsonSource,
): LineReading {
  const reading: LineReading = { records: [], faults: [], damaged: new Set(), controls: [] };
  for (let [next, number] = [0, 1]; next < text.length; number++) {
    const [start, end] = [next, lineEnd(text, next)];
    const line = text.slice(start, end);
    next = nextLine(text, end);
    if (line.trim() === '') continue;
    reading.last = { start, end };
    const object = lineValue(line);
    const isWhole = isObject(object) && !(object instanceof Error);
    const record = isWhole ? fields.record(object, sourceOf) : undefined;
    if (record)
      reading.records.push({ name: record.name, cells: record.cells, start, end: next, place: record.place });
    else if (isWhole) reading.faults.push(`Line ${number} names no file.`);
    else {
      const fault = object instanceof Error ? `: ${object.message}` : ' is not a valid JSON object.';
      reading.faults.push(`Line ${number}${fault}`);
      const salvaged: unknown = OPENS_OBJECT.test(line) && parse(line.slice(0, SALVAGED_LENGTH));
      const name = isObject(salvaged) && fields.record(salvaged, sourceOf)?.name;
      if (name) reading.damaged.add(name);
    }
  }
  reading.controls = fields.controls.splice(0);
  return reading;
}

function open(first: string): Table | undefined {
  checkRows(first);
  let text = first;
  const fields = new JsonFields();
  function sourceOf(record: TableRecord): JsonSource {
    const { start } = record as LineRecord;
    return { text: text.slice(start, lineEnd(text, start)), start };
  }
  const whole = readLines(text, fields, sourceOf);
  const { records } = whole;
  if (records.length === 0 && /^\s*\[\s*\{/.test(text)) {
    throw new Error('It holds one JSON array, not an object on each line. Give it the extension .json.');
  }
  const isNew = text === SEED;
  if (isNew) fields.learn({ text: '' });
  if (fields.columns.size === 0) return undefined;

  /** Lines that have the same fields as those they replace leave the columns, and the key of names, as they are. */
  function reread(before: string, after: string): [LineReading, LineReading] | undefined {
    const [old, fresh] = [new JsonFields(), new JsonFields()];
    const reading = readLines(before, old, sourceOf);
    readLines(after, fresh, sourceOf);
    if (old.nameKey !== fresh.nameKey || !isDeepStrictEqual([...old.columns], [...fresh.columns]))
      return undefined;
    const { nameKey } = fields;
    const again = readLines(after, fields, sourceOf);
    fields.nameKey = nameKey;
    return [reading, again];
  }

  let spellObject: ReturnType<typeof objectsLike> | undefined;
  return {
    ...whole,
    blanks: blanksOf(fields.columns),
    spell(name, contents) {
      spellObject ??= objectsLike(records.length > 0 ? sourceOf(records[records.length - 1]).text : '');
      return spellObject([[fields.nameKey, JSON.stringify(name)], ...fields.members(contents)]);
    },
    remove: (names) => withoutLines(records, names),
    append: (lines) =>
      isNew ? { start: 0, end: 0, text: lines.join('\n') } : linesAfter(text, whole.last?.end ?? 0, lines),
    follow(next, difference) {
      const replaced = isNew
        ? undefined
        : followLines(whole, { old: text, text: next, body: 0 }, difference, reread);
      if (replaced) [text, spellObject] = [next, undefined];
      return replaced;
    },
  };
}

function recordAt(text: string, offset: number): PlacedRecord | undefined {
  const start = lineStart(text, offset);
  const typed = text.slice(start, offset);
  const rest = text.slice(offset, lineEnd(text, offset));
  // A line that is being typed is closed at the cursor.
  const endings = [rest, `${rest}}`, `${rest}]}`, `"${rest}`, '"}', '"]}'];
  for (const ending of endings) {
    const object = parseJson(typed + ending);
    if (isObject(object))
      return new JsonFields().record(object, () => ({ text: typed + ending, start }))?.place();
  }
  return undefined;
}

/** ControlNet's `prompt.json` has an object on each line. One such line alone is told by its control picture. */
export function isJsonLines(head: string): boolean {
  const [first, second] = head.trim().split(/\s*[\r\n]\s*/, 2);
  const object = first.endsWith('}') ? lineValue(first) : undefined;
  if (!isObject(object)) return false;
  if (second !== undefined) return OPENS_OBJECT.test(second);
  const fields = new JsonFields();
  fields.record(object, () => ({ text: first, start: 0 }));
  return fields.controls.length > 0;
}

export const jsonLines: TableSyntax = { seed: SEED, copiesCells: true, open, recordAt };
