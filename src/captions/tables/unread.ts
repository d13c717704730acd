/** Data sets in a shape that no syntax here reads, such as LLaVA's conversations. */

import { parse } from '#jsonc-parser';
import { EXTENSIONS, hasExtension, JSON_EXTENSIONS } from '../../protocol/file-kinds';
import { MAX_NESTING } from '../limits';
import { isMediaName, meaningOf, nameRank, roleOf } from './columns';
import { sampleTables } from './csv/layout';
import { isObject, type JsonObject } from './json/object';
import { isReport } from './reports';

/** A record's media files, and the field with words about them. */
interface UnreadTable {
  names: string[];
  field?: string;
}

/** Four words or a list of three, unlike a class's label, a date or a measurement. */
const WORDS =
  /(?:\p{L}[^\s\d]{0,20} ){3}\p{L}|\p{L}, ?\p{L}[^,\d]{0,40}, ?\p{L}|[\p{sc=Han}\p{sc=Hiragana}]{8}/u;

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

const namesIn = (value: unknown) => stringsIn(value).filter(isMediaName);
const hasWords = (value: unknown) => stringsIn(value).some((text) => WORDS.test(text) && !isMediaName(text));
const namesFiles = (key: string) =>
  nameRank(key.replace(/s$/, '')) < Infinity || roleOf(key) !== undefined || /^(?:id|key|name)$/i.test(key);

function describedBy(record: JsonObject): UnreadTable[] {
  const keys = Object.keys(record);
  const names = keys.filter(namesFiles).flatMap((key) => namesIn(record[key]));
  const field = keys.find(
    (key) => hasWords(record[key]) || (meaningOf(key) && stringsIn(record[key]).length),
  );
  return names.length > 0 && field !== undefined ? [{ names, field }] : [];
}

/** The records of a list, of the lists in an object, or of an object whose keys are the files. */
function inDocument(root: unknown): UnreadTable[] {
  if (Array.isArray(root)) return root.filter(isObject).flatMap(describedBy);
  return Object.entries(isObject(root) ? root : {}).flatMap(([key, value]) => {
    if (isMediaName(key)) return hasWords(value) ? [{ names: [key] }] : [];
    return Array.isArray(value) ? inDocument(value) : [];
  });
}

function recordsIn(path: string, head: string): UnreadTable[] {
  if (hasExtension(path, [...EXTENSIONS.csv, ...EXTENSIONS.tsv]))
    return sampleTables(head).flat().flatMap(describedBy);
  if (!hasExtension(path, JSON_EXTENSIONS)) return [];
  // The tolerant parser, which reads a text that is cut short, recurses.
  const shallow = head
    .split(/(?=[[{])/)
    .slice(0, MAX_NESTING)
    .join('');
  const lines = shallow.split(/[\r\n]+(?=\{)/).map((line): unknown => parse(line));
  return inDocument(hasExtension(path, EXTENSIONS.json) && lines.length === 1 ? lines[0] : lines);
}

/**
 * For a file from which no captions were read, by its start: some media files that it has words about, and what
 * to tell the user if those are items.
 */
export function unreadTable(path: string, head: string): { names: string[]; fault: string } | undefined {
  const records = isReport(path, head) ? [] : recordsIn(path, head);
  if (records.length === 0) return undefined;
  const { field } = records[0];
  const text = field === undefined ? 'Its text' : `Its text under "${field}"`;
  return {
    names: records.flatMap(({ names }) => names),
    fault: `${text} is neither read nor edited. A table needs a record for each file, with the file's name and a plain field such as "text" or "tags".`,
  };
}
