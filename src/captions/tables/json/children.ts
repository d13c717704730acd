/** Finds the records' objects in the text of a JSON document, and keeps up with a change to one's caption. */

import { isDeepStrictEqual } from 'node:util';
import { attempt } from '../../attempt';
import { memoised } from '../../grouping';
import { parseJson } from '../../json';
import type { Span } from '../../splice';
import type { Table, TableRecord } from '../table';
import { cellsOf, contentOf, isObject, type JsonColumns, type JsonObject, type JsonSource } from './object';

export interface JsonChild extends JsonSource {
  /** In an object, the place of the child's key. */
  key: { offset: number; length: number };
}

/** An index in a list, or a key in an object. */
type JsonStep = string | number;

interface ChildPlace extends Span {
  key: JsonChild['key'];
  step: JsonStep;
}

function closingQuote(text: string, open: number): number {
  for (let at = text.indexOf('"', open + 1); ; at = text.indexOf('"', at + 1)) {
    let escapes = 0;
    while (text[at - 1 - escapes] === '\\') escapes++;
    if (escapes % 2 === 0) return at;
  }
}

/** The objects directly inside the root of a valid text, or inside one of its members. A parser is ten times slower. */
function placesIn(text: string, parent?: string): Map<JsonStep, ChildPlace> {
  const found = new Map<JsonStep, ChildPlace>();
  const wanted = parent === undefined ? 1 : 2;
  const path: JsonStep[] = [];
  let [depth, start] = [0, 0];
  let [string, key] = [
    { offset: 0, length: 0 },
    { offset: 0, length: 0 },
  ];
  for (let at = 0; at < text.length; at++) {
    const mark = text[at];
    if (mark === '"') {
      const offset = at;
      at = closingQuote(text, at);
      if (depth <= wanted) string = { offset, length: at + 1 - offset };
    } else if (mark === '{' || mark === '[') {
      if (depth === wanted) start = at;
      if (++depth <= wanted) path[depth] = 0;
    } else if (mark === '}' || mark === ']') {
      if (--depth === wanted && mark === '}' && (parent === undefined || path[1] === parent))
        found.set(path[depth], { start, end: at + 1, key, step: path[depth] });
    } else if (depth <= wanted && mark === ':') {
      key = string;
      path[depth] = JSON.parse(text.slice(key.offset, key.offset + key.length));
    } else if (depth <= wanted && mark === ',') path[depth] = Number(path[depth]) + 1;
  }
  return found;
}

/** An object's members in order, with only the kind of each caption. */
const outlineOf = (object: JsonObject, columns: JsonColumns) =>
  Object.entries(object).map(([key, value]) =>
    columns.has(key) && contentOf(value) !== undefined
      ? [key, 'caption', Array.isArray(value)]
      : [key, value],
  );

/** The text is scanned when a child is first asked for. */
export class JsonChildren {
  private readonly scanned: Map<JsonStep, ChildPlace>[] = [];
  private readonly placesUnder = memoised((parent: string | undefined) => {
    const places = placesIn(this.text, parent);
    this.scanned.push(places);
    return places;
  });
  /** The children that have captions, all under one parent, each with the index of its record. */
  private readonly recordAt = new Map<JsonStep, number>();
  private parent?: string;

  constructor(public text: string) {}

  at(step: JsonStep, parent?: string): JsonChild {
    const { start, end, key } = this.placesUnder(parent).get(step) as ChildPlace;
    return { text: this.text.slice(start, end), start, key };
  }

  /** Says which child has the captions of a record. */
  holds(record: number, step: JsonStep, parent?: string): void {
    this.recordAt.set(step, record);
    this.parent = parent;
  }

  /** Follows a change that is confined to the captions of one record. */
  follower(records: TableRecord[], columns: JsonColumns): Table['follow'] {
    return (text, { start, end, growth }) => {
      const place = [...this.placesUnder(this.parent).values()].find(
        (each) => each.start < start && end < each.end,
      );
      const index = place && this.recordAt.get(place.step);
      if (!place || index === undefined) return undefined;
      const sources = [this.text.slice(place.start, place.end), text.slice(place.start, place.end + growth)];
      const [old, fresh] = sources.map((source) => attempt(() => parseJson(source)));
      if (!isObject(old) || !isObject(fresh)) return undefined;
      if (!isDeepStrictEqual(outlineOf(old, columns), outlineOf(fresh, columns))) return undefined;
      this.text = text;
      for (const places of this.scanned) {
        for (const each of places.values()) {
          if (each.end > place.start) each.end += growth;
          if (each.start <= place.start) continue;
          each.start += growth;
          each.key = { offset: each.key.offset + growth, length: each.key.length };
        }
      }
      const gone = records[index];
      records[index] = { ...gone, cells: cellsOf(fresh, columns) };
      return { gone: [gone], come: [records[index]] };
    };
  }
}
