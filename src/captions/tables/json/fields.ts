import { fileColumns, type Heading, headingOf, isMediaName, type Meaning, meaningOf } from '../columns';
import type { Cell, TableRecord } from '../table';
import {
  cellsOf,
  contentOf,
  type JsonColumns,
  type JsonObject,
  type JsonSource,
  placeObject,
  renameMember,
  spellValue,
} from './object';

const namesIn = (value: unknown) =>
  [value].flat().filter((name): name is string => typeof name === 'string' && isMediaName(name));

/** Learns a file's fields from its objects, and judges each key once. */
export class JsonFields {
  readonly columns: JsonColumns = new Map();
  /** The control pictures of the records so far. */
  readonly controls: string[] = [];
  /** The key that held the latest name. */
  nameKey = 'file_name';
  readonly #keys = new Map<string, Heading & { meaning: Meaning | undefined }>();

  #judge(key: string) {
    let judged = this.#keys.get(key);
    if (!judged) {
      judged = { meaning: meaningOf(key), ...headingOf(key) };
      this.#keys.set(key, judged);
    }
    return judged;
  }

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
  record(object: JsonObject, locate: () => JsonSource): TableRecord | undefined {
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
  #placer(name: string, key: string, locate: () => JsonSource): TableRecord['place'] {
    return () => {
      const source = locate();
      return { name, ...placeObject(source, this.columns), rename: (to) => renameMember(source, key, to) };
    };
  }

  /** The members of a new object, spelt. */
  members(contents: Map<Cell, string>): [key: string, value: string][] {
    return [...contents].map(([{ column }, content]) => [column, spellValue(column, content, this.columns)]);
  }
}
