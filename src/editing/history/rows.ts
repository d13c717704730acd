/**
 * Takes back an edit of some rows of a table whose other rows have changed since. Text is read one character a
 * byte, so that any encoding comes through as it is.
 */

import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { EXTENSIONS, hasExtension } from '../../protocol/file-kinds';

/** Lines that an edit replaced, and those that it put in their place. */
type Hunk = [before: string[], after: string[]];

const CSV = /\.[ct]sv$/i;
const LINE_FEED = 0x0a;
/** An edit that spans more than this is only undone whole: comparing its lines would slow a large batch. */
const MOST_BYTES_COMPARED = 2 ** 20;

const linesOf = (bytes: Uint8Array) => Buffer.from(bytes).toString('latin1').split('\n');

/**
 * The rows that differ, packed, if the file is a table with a row on each line. `same` says how many bytes at
 * either end are known to be equal.
 */
export function changedRows(
  path: string,
  before: Uint8Array,
  after: Uint8Array,
  same = { head: 0, tail: 0 },
): Uint8Array | undefined {
  if (!CSV.test(path) && !hasExtension(path, EXTENSIONS.jsonLines)) return undefined;
  const headerOf = (bytes: Uint8Array) => bytes.subarray(0, bytes.indexOf(LINE_FEED) + 1);
  // Rows that were written since have the new columns.
  if (CSV.test(path) && Buffer.compare(headerOf(before), headerOf(after)) !== 0) return undefined;
  const lineStart = (offset: number) => (offset > 0 ? before.lastIndexOf(LINE_FEED, offset - 1) + 1 : 0);
  // One more line, by which to place a row that was removed.
  const start = lineStart(lineStart(same.head) - 1);
  const lineEnd = before.indexOf(LINE_FEED, before.length - same.tail);
  const tail = lineEnd < 0 ? 0 : before.length - lineEnd;
  const spans = [before, after].map((bytes) => bytes.subarray(start, bytes.length - tail));
  if (spans.some(({ length }) => length > MOST_BYTES_COMPARED)) return undefined;
  const hunks = hunksBetween(linesOf(spans[0]), linesOf(spans[1]));
  return hunks && deflateRawSync(JSON.stringify(hunks));
}

/** A row names its item, so no two are alike, and a line that both versions have is the same row. */
function hunksBetween(before: string[], after: string[]): Hunk[] | undefined {
  const [old, fresh] = [new Set(before), new Set(after)];
  const hunks: Hunk[] = [];
  for (let [b, a] = [0, 0]; b < before.length || a < after.length; b++, a++) {
    const previous = after.slice(Math.max(0, a - 1), a);
    const [gone, come]: Hunk = [[], []];
    while (b < before.length && !fresh.has(before[b])) gone.push(before[b++]);
    while (a < after.length && !old.has(after[a])) come.push(after[a++]);
    if (before[b] !== after[a]) return undefined;
    if (gone.length === come.length)
      for (const [at, line] of gone.entries()) hunks.push([[line], [come[at]]]);
    else if (come.length > 0) hunks.push([gone, come]);
    else if (previous.length > 0) hunks.push([[...previous, ...gone], previous]);
    else return undefined;
  }
  return hunks;
}

/** Undefined unless each of the edit's rows is there once, whole and as the edit left it. */
export function withRowsReverted(path: string, bytes: Uint8Array, rows: Uint8Array): Uint8Array | undefined {
  const lines = linesOf(bytes);
  const places = new Map<string, number>();
  const hasQuotedCells = CSV.test(path);
  let inCell = false;
  for (const [place, line] of lines.entries()) {
    const isUnclosed = hasQuotedCells && line.split('"').length % 2 === 0;
    places.set(line, inCell || isUnclosed || places.has(line) ? -1 : place);
    inCell = inCell !== isUnclosed;
  }
  const reverted = lines.map((line) => [line]);
  for (const [before, after] of JSON.parse(inflateRawSync(rows).toString()) as Hunk[]) {
    const first = places.get(after[0]) ?? -1;
    if (first < 0 || after.some((line, at) => places.get(line) !== first + at)) return undefined;
    if (before.some((line) => places.has(line) && !after.includes(line))) return undefined;
    reverted.fill([], first, first + after.length)[first] = before;
  }
  return Buffer.from(reverted.flat().join('\n'), 'latin1');
}
