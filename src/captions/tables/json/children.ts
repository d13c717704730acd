/** Finds the records' objects in the text of a JSON document, and keeps up with a new one or a changed caption. */

import { isDeepStrictEqual } from 'node:util';
import { attempt } from '../../attempt';
import { memoised } from '../../grouping';
import { parseJson } from '../../json';
import type { Difference, Span } from '../../splice';
import type { ReplacedRecords, Table, TableRecord } from '../table';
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

/** The step and the record of an object at the root's end. Undefined if it changes how the rest is read. */
type AddChild = (object: JsonObject, key: string) => [JsonStep, TableRecord] | undefined;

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

  /** Follows a change that is confined to the captions of one record, or with `add` one that appends records. */
  follower(records: TableRecord[], columns: JsonColumns, add?: AddChild): Table['follow'] {
    return (text, difference) => {
      const { start, end, growth } = difference;
      if (add && start === end && /^\}\s*[\]}]\s*$/.test(this.text.slice(start - 1))) {
        const { size } = columns;
        const replaced = this.append(text, difference, records, add);
        return columns.size === size ? replaced : undefined;
      }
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

  private append(
    text: string,
    { start, growth }: Difference,
    records: TableRecord[],
    add: AddChild,
  ): ReplacedRecords | undefined {
    if (text[start] !== ',') return undefined;
    // With a bracket in the comma's place, what was inserted is a document of its own.
    const [opening, closing] = this.text.trimEnd().endsWith(']') ? '[]' : '{}';
    const source = opening + text.slice(start + 1, start + growth) + closing;
    const added = Object.entries(attempt(() => parseJson(source)) ?? {});
    if (added.length === 0) return undefined;
    const [places, within] = [this.placesUnder(undefined), placesIn(source)];
    const first = records.length;
    for (const [key, object] of added) {
      const [step, record] = (isObject(object) && add(object, key)) || [];
      const place = within.get(opening === '[' ? Number(key) : key);
      if (step === undefined || !record || !place || places.has(step)) return undefined;
      const { offset, length } = place.key;
      places.set(step, {
        step,
        start: start + place.start,
        end: start + place.end,
        key: { offset: start + offset, length },
      });
      this.holds(records.push(record) - 1, step);
    }
    this.text = text;
    return { gone: [], come: records.slice(first) };
  }
}
