/** Tables that are one JSON document, such as COCO's and kohya's. */

import { parseJson } from '../../json';
import type { Span, Splice } from '../../splice';
import { rewrite } from '../spelling';
import type { Table, TableRecord, TableSyntax } from '../table';
import { type JsonChild, JsonChildren } from './children';
import {
  blanksOf,
  cellsOf,
  isObject,
  type JsonColumns,
  JsonFields,
  type JsonObject,
  objectsLike,
  placeObject,
  renameMember,
  stringAt,
} from './object';

/** A cursor needs the whole document parsed, which above this length takes more than a frame. */
const MAX_CURSOR_LENGTH = 128 * 1024;

const COCO_COLUMNS: JsonColumns = new Map([['caption', { meaning: 'sentence', isArray: false }]]);

/** For a file that can gain no records. */
export const NO_NEW_RECORDS: Pick<Table, 'blanks' | 'spell' | 'append' | 'remove'> = {
  blanks: [],
  spell: () => '',
  append: () => ({ start: 0, end: 0, text: '' }),
  remove: () => [],
};

/** Takes children out of a list or an object, each with one comma. */
export function without(children: (Span & { goes: boolean })[]): Splice[] {
  const lastKept = children.findLastIndex(({ goes }) => !goes);
  return children.flatMap(({ start, end, goes }, at) => {
    if (!goes) return [];
    return at < lastKept
      ? { start, end: children[at + 1].start, text: '' }
      : { start: children[at - 1]?.end ?? start, end, text: '' };
  });
}

function withoutElements(
  elements: unknown[],
  childAt: (index: number) => JsonChild,
  goes: (element: JsonObject, index: number) => boolean,
): Splice[] {
  if (!elements.every(isObject))
    throw new Error('The table holds something other than records. Mend it first.');
  return without(
    elements.map((element, index) => {
      const { start, text } = childAt(index);
      return { start, end: start + text.length, goes: goes(element, index) };
    }),
  );
}

function openCoco(text: string, images: unknown[], annotations: unknown[]): Table | undefined {
  if (!annotations.some((annotation) => isObject(annotation) && 'caption' in annotation)) return undefined;
  const children = new JsonChildren(text);
  const imageAt = (index: number) => children.at(index, 'images');
  const annotationAt = (index: number) => children.at(index, 'annotations');
  const records: TableRecord[] = [];
  const faults: string[] = [];
  const names = new Map<string, string>();
  images.forEach((image, index) => {
    if (!isObject(image) || typeof image.file_name !== 'string') return;
    const name = image.file_name;
    names.set(String(image.id), name);
    const rename = (to: string) => renameMember(imageAt(index), 'file_name', to);
    records.push({ name, cells: [], place: () => ({ name, cells: [], write: () => [], rename }) });
  });
  annotations.forEach((annotation, index) => {
    if (!isObject(annotation)) return;
    const name = names.get(String(annotation.image_id));
    if (name === undefined) {
      faults.push(`Annotation ${index + 1} is for a picture that "images" does not list.`);
      return;
    }
    children.holds(records.length, index, 'annotations');
    records.push({
      name,
      cells: cellsOf(annotation, COCO_COLUMNS),
      place: () => ({ name, ...placeObject(annotationAt(index), COCO_COLUMNS), rename: () => [] }),
    });
  });
  const remove = (gone: Set<string>) => [
    ...withoutElements(images, imageAt, ({ file_name }) => gone.has(String(file_name))),
    ...withoutElements(annotations, annotationAt, ({ image_id }) =>
      gone.has(names.get(String(image_id)) ?? ''),
    ),
  ];
  return { records, faults, ...NO_NEW_RECORDS, remove, follow: children.follower(records, COCO_COLUMNS) };
}

/** New children after the last one, which starts at `start`, and set off like it. */
function after(text: string, last: JsonChild, start: number, children: string[]): Splice {
  const indent = text.slice(text.slice(0, start).trimEnd().length, start);
  const end = last.start + last.text.length;
  return { start: end, end, text: children.map((child) => `,${indent}${child}`).join('') };
}

function openArray(text: string, objects: unknown[]): Table | undefined {
  const fields = new JsonFields();
  const children = new JsonChildren(text);
  const childAt = (index: number) => children.at(index);
  const faults: string[] = [];
  const records: TableRecord[] = [];
  objects.forEach((object, index) => {
    const record = isObject(object) ? fields.record(object, () => childAt(index)) : undefined;
    if (record) children.holds(records.push(record) - 1, index);
    else faults.push(`Record ${index + 1} names no file.`);
  });
  if (fields.columns.size === 0) return undefined;
  const last = () => childAt(objects.findLastIndex(isObject));
  return {
    records,
    faults,
    controls: fields.controls,
    blanks: blanksOf(fields.columns),
    spell: (name, contents) =>
      objectsLike(last().text)([[fields.nameKey, JSON.stringify(name)], ...fields.members(contents)]),
    remove: (names) =>
      withoutElements(objects, childAt, (object, index) =>
        names.has(fields.record(object, () => childAt(index))?.name ?? ''),
      ),
    append: (added) => after(children.text, last(), last().start, added),
    follow: children.follower(records, fields.columns, (object) => {
      const index = objects.push(object) - 1;
      const record = fields.record(object, () => childAt(index));
      return record && [index, record];
    }),
  };
}

/** kohya's metadata: an object for each name. */
function openByName(text: string, root: JsonObject): Table | undefined {
  const entries = Object.entries(root).filter((entry): entry is [string, JsonObject] => isObject(entry[1]));
  const hasCaptions = entries.some(([, object]) => 'tags' in object || 'caption' in object);
  if (!hasCaptions || entries.length < Object.keys(root).length) return undefined;
  const fields = new JsonFields();
  const children = new JsonChildren(text);
  const childAt = (name: string) => children.at(name);
  function recordOf(name: string, object: JsonObject): TableRecord {
    const rename = (to: string) => {
      const { offset, length } = childAt(name).key;
      return [rewrite(stringAt({ text: children.text, start: 0 }, offset, length), to)];
    };
    const place = () => ({ name, ...placeObject(childAt(name), fields.columns), rename });
    return { name, cells: fields.learn(object), place };
  }
  const records = entries.map(([name, object], at) => {
    children.holds(at, name);
    return recordOf(name, object);
  });
  if (fields.columns.size === 0) return undefined;
  let lastName: string | undefined;
  // Keys that are whole numbers come out of JSON.parse in another order than the file's.
  function last(): JsonChild {
    lastName ??= records.reduce((a, b) => (childAt(a.name).start > childAt(b.name).start ? a : b)).name;
    return childAt(lastName);
  }
  return {
    records,
    faults: [],
    blanks: blanksOf(fields.columns),
    spell(name, contents) {
      const { key, start, text: model } = last();
      const colon = children.text.slice(key.offset + key.length, start);
      return JSON.stringify(name) + colon + objectsLike(model)(fields.members(contents));
    },
    remove(names) {
      const members = records.map(({ name }) => {
        const { key, start, text: own } = childAt(name);
        return { start: key.offset, end: start + own.length, goes: names.has(name) };
      });
      return without(members.sort((a, b) => a.start - b.start));
    },
    append: (added) => after(children.text, last(), last().key.offset, added),
    follow: children.follower(records, fields.columns, (object, name) => {
      lastName = undefined;
      return /^\d+$/.test(name) ? undefined : [name, recordOf(name, object)];
    }),
  };
}

/** The syntax of a file that is one JSON value. One that is not valid is damaged if it has a caption's key. */
export function jsonDocument(open: (text: string, root: unknown) => Table | undefined): TableSyntax {
  return {
    copiesCells: true,
    open(text) {
      const root = parseJson(text);
      if (root !== undefined) return open(text, root);
      if (!/"(?:caption|tags|tag_string|photoTakenTime)"\s*:/i.test(text)) return undefined;
      throw new Error('This file is not valid JSON, so its captions cannot be read.');
    },
    recordAt(text, offset) {
      if (text.length > MAX_CURSOR_LENGTH) return undefined;
      for (const closing of ['', '"']) {
        const closed = text.slice(0, offset) + closing + text.slice(offset);
        const root = parseJson(closed);
        if (root === undefined) continue;
        for (const record of open(closed, root)?.records ?? []) {
          const placed = record.place();
          const holdsCursor = placed.cells.some(
            ({ passage }) =>
              passage && passage.start <= offset && offset <= passage.start + passage.raw.length,
          );
          if (holdsCursor) return placed;
        }
        break;
      }
      return undefined;
    },
  };
}

export const jsonTable = jsonDocument((text, root) => {
  if (Array.isArray(root)) return openArray(text, root);
  if (!isObject(root)) return undefined;
  const { images, annotations } = root;
  return Array.isArray(images) && Array.isArray(annotations)
    ? openCoco(text, images, annotations)
    : openByName(text, root);
});
