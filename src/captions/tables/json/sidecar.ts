/** The JSON sidecars of downloaders, boorus and Google Takeout. */

import { findNodeAtLocation, type Node, parseTree } from '#jsonc-parser';
import type { Splice } from '../../splice';
import { isMediaName, type Meaning, plainHeader } from '../columns';
import { PLAIN, rewrite } from '../spelling';
import type { Cell, PlacedCell, PlacedRecord, Table } from '../table';
import { jsonDocument, NO_NEW_RECORDS, without } from './document';
import {
  cellsOf,
  contentOf,
  isObject,
  type JsonColumns,
  type JsonObject,
  type JsonSource,
  placeable,
  placeObject,
  stringAt,
} from './object';

/** A path is in `value`, which may have its last name beside it. */
const NAME_KEYS = ['value', 'name', 'tag'];

const nameOf = (element: unknown) =>
  (isObject(element) ? NAME_KEYS.map((key) => element[key]) : [element]).find(
    (name) => typeof name === 'string',
  );

const isTagList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.length > 0 && value.every((element) => nameOf(element) !== undefined);

/** A cell for each element, so that a renamed keyword keeps its parents and its other fields. */
function tagPaths(source: JsonSource, column: string, elements: unknown[], separator?: string) {
  const parentsOf = (name: string) => (separator ? name.slice(0, name.lastIndexOf(separator) + 1) : '');
  const leafOf = (name: string) => name.slice(parentsOf(name).length);
  const leaves = elements.map((element) => leafOf(nameOf(element) ?? ''));
  const cells = leaves.map(
    (leaf): Cell => ({ column, meaning: 'keywords', content: JSON.stringify([leaf]) }),
  );

  function renamed(element: Node, from: string, to: string): Splice[] {
    if (separator && to.includes(separator))
      throw new Error(`"${to}" would read as a path in "${column}", so the file was left alone.`);
    return [element, ...NAME_KEYS.map((key) => findNodeAtLocation(element, [key]))].flatMap((node) =>
      node?.type === 'string' && leafOf(node.value) === from
        ? rewrite(stringAt(source, node.offset, node.length), parentsOf(node.value) + to)
        : [],
    );
  }

  function write(contents: Map<Cell, string>): Splice[] {
    const lists = cells.map((cell): string[] => JSON.parse(contents.get(cell) ?? cell.content));
    if (lists.some((list) => list.length > 1))
      throw new Error(`"${column}" takes no new keywords. Keep them in another sidecar.`);
    const nodes = findNodeAtLocation(parseTree(placeable(source.text)) as Node, [column])?.children ?? [];
    const places = nodes.map(({ offset, length }, at) => ({
      start: source.start + offset,
      end: source.start + offset + length,
      goes: lists[at].length === 0,
    }));
    const renamings = lists.flatMap(([leaf], at) =>
      leaf === undefined || leaf === leaves[at] ? [] : renamed(nodes[at], leaves[at], leaf),
    );
    return [...without(places), ...renamings];
  }

  return { cells, write };
}

/** Annotations, animations and sprite sheets, whose own `tags` say nothing of the picture. */
const OTHER_KEYS = ['shapes', 'objects', 'layers', 'frames'];

/** Google Takeout's and immich-go's. Their programs show the description to people, so it takes no keywords. */
const PHOTO_KEYS = ['photoTakenTime', 'googlePhotosOrigin', 'dateTaken', 'fileName'];

/** With these, ExifTool's record is a report on what is inside the picture, and no sidecar. */
const FILE_FACTS = /^(?:filesize|filemodifydate|mimetype)$/;

/** A comma that parts keywords, unlike those in `10,000_yen` and `hello,_world`. */
const PARTING_COMMA = /(?<!\d),(?!_)|,(?![\d_])/;

/** A field by its name without case, punctuation or ExifTool's group, and for a path what parts its names. */
type SidecarField = [name: string, meaning: Meaning, separator?: string];

const EXIFTOOL_FIELDS: SidecarField[] = [
  ['description', 'sentence'],
  ['imagedescription', 'sentence'],
  ['captionabstract', 'sentence'],
  ['subject', 'keywords'],
  ['keywords', 'keywords'],
  ['tagslist', 'keywords', '/'],
  ['hierarchicalsubject', 'keywords', '|'],
];

interface SidecarSection {
  cells: Cell[];
  place(): Pick<PlacedRecord, 'cells' | 'write'>;
  takesNoKeywords?: boolean;
}

const fieldName = (key: string) => plainHeader(key.slice(key.lastIndexOf(':') + 1));

function fieldsOf(object: JsonObject): SidecarField[] {
  // gallery-dl names its site in `category`, and passes on a booru's tags with spaces between them.
  const isBooru = 'category' in object && typeof object.tags === 'string' && !PARTING_COMMA.test(object.tags);
  // In gallery-dl's and PixivUtil's files, the caption is what the author wrote under the post.
  const isPost = 'subcategory' in object || 'Image ID' in object;
  const isPhoto = PHOTO_KEYS.some((key) => key in object);
  return [
    ['caption', isPost ? 'sentence' : 'text'],
    ['captions', 'text'],
    ['tags', isBooru ? 'words' : 'keywords'],
    ['tagstring', 'words'],
    ['keywords', 'keywords'],
    ...(isPhoto && object.description ? [['description', 'sentence'] satisfies SidecarField] : []),
  ];
}

function sourceAt({ text, start }: JsonSource, step: string | number): JsonSource {
  const { offset, length } = findNodeAtLocation(parseTree(placeable(text)) as Node, [step]) as Node;
  return { text: text.slice(offset, offset + length), start: start + offset };
}

function plainPart(
  object: JsonObject,
  meanings: [string, Meaning][],
  locate: () => JsonSource,
): SidecarSection {
  const columns: JsonColumns = new Map(
    meanings.map(([key, meaning]) => [key, { meaning, isArray: Array.isArray(object[key]) }]),
  );
  return { cells: cellsOf(object, columns), place: () => placeObject(locate(), columns) };
}

function partsOf(
  source: JsonSource,
  object: JsonObject,
  key: string,
  [, meaning, separator]: SidecarField,
): SidecarSection[] {
  const value = object[key];
  if (meaning === 'keywords' && isTagList(value) && (separator || value.some(isObject))) {
    const isImmich = value.some((tag) => isObject(tag) && 'value' in tag);
    const placed = tagPaths(source, key, value, isImmich ? '/' : separator);
    return [{ cells: placed.cells, place: () => placed, takesNoKeywords: true }];
  }
  if (meaning === 'keywords' && isObject(value)) {
    // e621 has a list for each category.
    const lists = Object.keys(value).filter((name) => Array.isArray(value[name]));
    const meanings = lists.map((name): [string, Meaning] => [name, meaning]);
    return [{ ...plainPart(value, meanings, () => sourceAt(source, key)), takesNoKeywords: true }];
  }
  return contentOf(value) === undefined ? [] : [plainPart(object, [[key, meaning]], () => source)];
}

/** A description that stands in several fields counts once, and changes in all of them. */
const originalOf = (cell: Cell, cells: Cell[]) =>
  cells.find(
    ({ meaning, content }) => meaning === 'sentence' && cell.meaning === meaning && cell.content === content,
  ) ?? cell;

const withoutCopies = <Each extends Cell>(cells: Each[]) =>
  cells.filter((cell) => cell.meaning !== 'sentence' || originalOf(cell, cells) === cell);

function placeParts(parts: SidecarSection[]): PlacedRecord {
  const placed = parts.map((part) => part.place());
  const cells = placed.flatMap((part) => part.cells);
  return {
    name: '',
    cells: withoutCopies(cells),
    write(contents) {
      const all = new Map(contents);
      for (const cell of cells) {
        const content = contents.get(originalOf(cell, cells));
        if (content !== undefined) all.set(cell, content);
      }
      return placed.flatMap((part) => part.write(all));
    },
    rename: () => [],
  };
}

function openObject(source: JsonSource, object: JsonObject): Table | undefined {
  if (OTHER_KEYS.some((key) => typeof object[key] === 'object')) return undefined;
  const keys = Object.keys(object).map((key) => ({ key, name: fieldName(key) }));
  const isExifTool = 'SourceFile' in object;
  if (isExifTool && keys.some(({ name }) => FILE_FACTS.test(name))) return undefined;
  const parts = (isExifTool ? EXIFTOOL_FIELDS : fieldsOf(object)).flatMap((field) =>
    keys.filter(({ name }) => name === field[0]).flatMap(({ key }) => partsOf(source, object, key, field)),
  );
  const cells = withoutCopies(parts.flatMap((part) => part.cells));
  if (cells.length === 0) return undefined;
  return {
    records: [{ name: '', cells, place: () => placeParts(parts) }],
    faults: [],
    takesNoKeywords: isExifTool || parts.some((part) => part.takesNoKeywords && part.cells.length > 0),
    ...NO_NEW_RECORDS,
  };
}

/** Hydrus exports a bare list of keywords. */
function openList(text: string): Table {
  const cell: PlacedCell = {
    column: 'the list',
    meaning: 'keywords',
    content: text,
    passage: { raw: text, start: 0, spelling: PLAIN },
  };
  const place = (): PlacedRecord => ({
    name: '',
    cells: [cell],
    write: (contents) => [{ start: 0, end: text.length, text: contents.get(cell) ?? text }],
    rename: () => [],
  });
  return { records: [{ name: '', cells: [cell], place }], faults: [], ...NO_NEW_RECORDS };
}

const isKeyword = (value: unknown) => typeof value === 'string' && !isMediaName(value);

export const jsonSidecar = jsonDocument((text, root) => {
  const source = { text, start: 0 };
  if (isObject(root)) return openObject(source, root);
  if (Array.isArray(root) && root.length > 0 && root.every(isKeyword)) return openList(text);
  // osxphotos writes ExifTool's form, a list of one record.
  const isOneRecord =
    Array.isArray(root) && root.length === 1 && isObject(root[0]) && 'SourceFile' in root[0];
  return isOneRecord ? openObject(sourceAt(source, 0), root[0]) : undefined;
});
