import type { Meaning } from './columns';
import { jsonDocument, NO_NEW_RECORDS } from './json-document';
import { cellsOf, contentOf, isObject, type JsonColumns, type JsonObject, placeObject } from './json-object';

/** Annotations, animations and sprite sheets, whose own `tags` say nothing of the picture. */
const OTHER_KEYS = ['shapes', 'objects', 'layers', 'frames'];

function columnsOf(object: JsonObject): JsonColumns {
  // gallery-dl names its site in `category`, and passes on a booru's tags with spaces between them.
  const isBooru = 'category' in object && typeof object.tags === 'string' && !object.tags.includes(',');
  const meanings: [string, Meaning][] = [
    ['caption', 'text'],
    ['tags', isBooru ? 'words' : 'keywords'],
    ['tag_string', 'words'],
    ['keywords', 'keywords'],
  ];
  // Google Takeout.
  if ('photoTakenTime' in object && object.description) meanings.push(['description', 'text']);
  return new Map(
    meanings
      .filter(([key]) => contentOf(object[key]) !== undefined)
      .map(([key, meaning]) => [key, { meaning, isArray: Array.isArray(object[key]) }]),
  );
}

export const jsonSidecar = jsonDocument((text, root) => {
  if (!isObject(root) || OTHER_KEYS.some((key) => typeof root[key] === 'object')) return undefined;
  const columns = columnsOf(root);
  if (columns.size === 0) return undefined;
  const place = () => ({ name: '', ...placeObject({ text, start: 0 }, columns), rename: () => [] });
  return { records: [{ name: '', cells: cellsOf(root, columns), place }], faults: [], ...NO_NEW_RECORDS };
});
