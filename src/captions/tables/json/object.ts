/** The caption fields of a file's JSON objects, and their places. */

import { type Node, parseTree } from '#jsonc-parser';
import { memoised } from '../../grouping';
import { parseJson, withoutNaN } from '../../json';
import type { Splice } from '../../splice';
import { fileColumns, headingOf, isMediaName, type Meaning, meaningOf } from '../columns';
import { JSON_STRING, type Passage, PLAIN, rewrite } from '../spelling';
import type { Cell, PlacedCell, PlacedRecord, TableRecord } from '../table';

const namesIn = (value: unknown) =>
  [value].flat().filter((name): name is string => typeof name === 'string' && isMediaName(name));

/** Learns a file's fields from its objects, and judges each key once. */
export class JsonFields {
  readonly columns: JsonColumns = new Map();
  /** The control pictures of the records so far. */
  readonly controls: string[] = [];
  /** The key that held the latest name. */
  nameKey = 'file_name';
  readonly #judge = memoised((key: string) => ({ meaning: meaningOf(key), ...headingOf(key) }));

  /** The object's caption cells. */
  learn(object: JsonObject): Cell[] {
    for (const [key, value] of Object.entries(object)) {
      const { meaning } = this.#judge(key);
      if (!meaning) continue;
      const known = this.columns.get(key);
      const isArray = Array.isArray(value);
      if ((!known || (isArray && !known.isArray)) && contentOf(value) !== undefined) {
        this.columns.set(key, { meaning, isArray });
      }
    }
    return cellsOf(object, this.columns);
  }

  /** Undefined for an object that names no file. */
  record(object: JsonObject, locate: (record: TableRecord) => JsonSource): TableRecord | undefined {
    const keys = Object.keys(object).filter((key) => {
      const value = object[key];
      const { meaning, role } = this.#judge(key);
      return typeof value === 'string' ? value.trim() !== '' && !meaning : role === 'control';
    });
    const files = fileColumns(
      keys.map((key) => this.#judge(key)),
      (index) => namesIn(object[keys[index]]).length > 0,
    );
    const key = keys[files?.names ?? -1];
    if (!files || typeof object[key] !== 'string') return undefined;
    for (const index of files.controls) this.controls.push(...namesIn(object[keys[index]]));
    this.nameKey = key;
    const name = object[key] as string;
    return { name, cells: this.learn(object), place: this.#placer(name, key, locate) };
  }

  /** Made apart from `record`, where it would keep each parsed object in memory. */
  #placer(name: string, key: string, locate: (record: TableRecord) => JsonSource): TableRecord['place'] {
    const { columns } = this;
    return function (this: TableRecord) {
      const source = locate(this);
      return { name, ...placeObject(source, columns), rename: (to) => renameMember(source, key, to) };
    };
  }

  /** The members of a new object, spelt. */
  members(contents: Map<Cell, string>): [key: string, value: string][] {
    return [...contents].map(([{ column }, content]) => [column, spellValue(column, content, this.columns)]);
  }
}

export type JsonObject = Record<string, unknown>;

export type JsonColumns = Map<string, { meaning: Meaning; isArray: boolean }>;

/** An object's source, and where that starts in the file. */
export interface JsonSource {
  text: string;
  start: number;
}

interface JsonMember {
  key: Node;
  value: Node;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** JSON of the same length, for finding places. */
export const placeable = (text: string) => withoutNaN(text, (word) => '1'.repeat(word.length));

const isScalar = (value: unknown) => value === null || typeof value === 'string' || typeof value === 'number';

/** Undefined for a value that is no caption. */
export function contentOf(value: unknown): string | undefined {
  if (Array.isArray(value)) return value.every(isScalar) ? JSON.stringify(value) : undefined;
  return isScalar(value) ? String(value ?? '') : undefined;
}

export function cellsOf(object: JsonObject, columns: JsonColumns): Cell[] {
  const cells: Cell[] = [];
  for (const [column, { meaning }] of columns) {
    const content = contentOf(object[column]);
    if (content !== undefined) cells.push({ column, meaning, content });
  }
  return cells;
}

export function blanksOf(columns: JsonColumns): Cell[] {
  return [...columns].map(([column, { meaning }]) => ({ column, meaning, content: '' }));
}

function membersOf(text: string): JsonMember[] {
  return (parseTree(placeable(text))?.children ?? []).flatMap(({ children: [key, value] = [] }) =>
    key && value ? { key, value } : [],
  );
}

const endOf = ({ offset, length }: Node) => offset + length;

/** What stands after the opening brace, around colons and commas, and before the closing brace. */
function spacingOf(text: string, members: JsonMember[]) {
  const [first, second] = members;
  const opening = first ? text.slice(text.indexOf('{') + 1, first.key.offset) : '';
  const colon = first ? text.slice(endOf(first.key), first.value.offset) : ': ';
  const comma = first && second ? text.slice(endOf(first.value), second.key.offset) : undefined;
  return {
    opening,
    colon,
    comma: comma ?? `,${opening || colon.slice(colon.indexOf(':') + 1)}`,
    closing: /\s*(?=\}\s*$)/.exec(text)?.[0] ?? '',
  };
}

/** In the type that the field has in other objects, since `datasets` loads no column of mixed types. */
function spellValue(column: string, content: string, columns: JsonColumns): string {
  const isArray = columns.get(column)?.isArray && Array.isArray(parseJson(content));
  return isArray ? content : JSON.stringify(content);
}

/** Gives a writer of new objects, spaced like the model. It takes keys, and values that are already spelt. */
export function objectsLike(model: string): (members: [key: string, value: string][]) => string {
  const { opening, colon, comma, closing } = spacingOf(model, membersOf(model));
  return (members) =>
    `{${opening}${members.map(([key, value]) => JSON.stringify(key) + colon + value).join(comma)}${closing}}`;
}

export function stringAt({ text, start }: JsonSource, offset: number, length: number): Passage {
  return {
    raw: text.slice(offset + 1, offset + length - 1),
    start: start + offset + 1,
    spelling: JSON_STRING,
  };
}

export function renameMember(source: JsonSource, key: string, name: string): Splice[] {
  const value = membersOf(source.text).findLast((member) => member.key.value === key)?.value;
  return value ? [rewrite(stringAt(source, value.offset, value.length), name)] : [];
}

export function placeObject(source: JsonSource, columns: JsonColumns): Pick<PlacedRecord, 'cells' | 'write'> {
  const { text, start } = source;
  const members = membersOf(text);
  const places = new Map<PlacedCell, Node | undefined>();
  for (const blank of blanksOf(columns)) {
    const node = members.findLast(({ key }) => key.value === blank.column)?.value;
    const raw = node ? text.slice(node.offset, endOf(node)) : 'null';
    const content = node?.type === 'string' ? (node.value as string) : contentOf(parseJson(raw));
    if (content === undefined) continue;
    if (node?.type === 'string') {
      places.set({ ...blank, content, passage: stringAt(source, node.offset, node.length) }, node);
    } else if (node && content !== '') {
      const passage = { raw, start: start + node.offset, spelling: PLAIN };
      places.set({ ...blank, content: raw, passage, admits: () => node.type === 'array' }, node);
    } else places.set(blank, node);
  }

  function splice({ column, passage }: PlacedCell, node: Node | undefined, content: string): Splice {
    if (passage && (node?.type === 'array' || (node?.type === 'string' && node.value !== ''))) {
      return rewrite(passage, content);
    }
    const value = spellValue(column, content, columns);
    if (node) return { start: start + node.offset, end: start + endOf(node), text: value };
    const { comma, colon } = spacingOf(text, members);
    const last = members.at(-1);
    const end = start + (last ? endOf(last.value) : text.indexOf('{') + 1);
    return { start: end, end, text: (last ? comma : '') + JSON.stringify(column) + colon + value };
  }

  return {
    cells: [...places.keys()],
    write: (contents) =>
      [...places].flatMap(([cell, node]) => {
        const content = contents.get(cell);
        return content === undefined ? [] : splice(cell, node, content);
      }),
  };
}
