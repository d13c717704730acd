import { parse } from '#jsonc-parser';
import { parseJson } from '../../json';
import { checkRows, type Lines, lineEnd, lineStart, linesAfter, nextLine, withoutLines } from '../lines';
import type { PlacedRecord, Table, TableRecord, TableSyntax } from '../table';
import { blanksOf, isObject, JsonFields, objectsLike } from './object';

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

function open(text: string): Table | undefined {
  checkRows(text);
  const fields = new JsonFields();
  const records: TableRecord[] = [];
  const places: Lines[] = [];
  const faults: string[] = [];
  const damaged = new Set<string>();
  let [model, last] = ['', 0];

  for (let [next, number] = [0, 1]; next < text.length; number++) {
    const [start, end] = [next, lineEnd(text, next)];
    const line = text.slice(start, end);
    next = nextLine(text, end);
    if (line.trim() === '') continue;
    last = end;
    const locate = () => ({ text: line, start });
    const object = lineValue(line);
    const isWhole = isObject(object) && !(object instanceof Error);
    const record = isWhole ? fields.record(object, locate) : undefined;
    if (record) {
      records.push(record);
      places.push({ name: record.name, start, end: next });
      model = line;
    } else if (isWhole) faults.push(`Line ${number} names no file.`);
    else {
      const fault = object instanceof Error ? `: ${object.message}` : ' is not a valid JSON object.';
      faults.push(`Line ${number}${fault}`);
      const salvaged: unknown = OPENS_OBJECT.test(line) && parse(line.slice(0, SALVAGED_LENGTH));
      const name = isObject(salvaged) && fields.record(salvaged, locate)?.name;
      if (name) damaged.add(name);
    }
  }
  if (records.length === 0 && /^\s*\[\s*\{/.test(text)) {
    throw new Error('It holds one JSON array, not an object on each line. Give it the extension .json.');
  }
  const isNew = text === SEED;
  if (isNew) fields.learn({ text: '' });
  if (fields.columns.size === 0) return undefined;

  const spellObject = objectsLike(model);
  return {
    records,
    faults,
    damaged,
    controls: fields.controls,
    blanks: blanksOf(fields.columns),
    spell: (name, contents) =>
      spellObject([[fields.nameKey, JSON.stringify(name)], ...fields.members(contents)]),
    remove: (names) => withoutLines(places, names),
    append: (lines) => (isNew ? { start: 0, end: 0, text: lines.join('\n') } : linesAfter(text, last, lines)),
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

export const jsonLines: TableSyntax = { seed: SEED, open, recordAt };
