import { posix } from 'node:path';
import type { Format } from '../../captions/format';
import type { Move } from '../../protocol/editing';
import type { Catalogue } from '../../scan/catalogue';
import { parentOf } from '../../scan/folder-tree';
import { RowNames } from '../../scan/row-names';
import { isWithin } from '../../scan/scope';
import type { FileTask } from '../drafts';
import { rowsToRename } from './row-names';

/** A row of an item that leaves its place. Without `to` it is removed. */
export interface DepartingRow extends FileTask {
  name: string;
  to?: string;
}

/**
 * A row follows its item if its new name leads there, from a table that speaks for that directory. `inside` has
 * the moves that end in the folder.
 */
export function departingRows(catalogue: Catalogue, files: string[], inside: Move[]): DepartingRow[] {
  const destinations = new Map(inside.map(({ from, to }) => [from, to]));
  const arrivals = new RowNames(new Map(inside.map(({ from, to }) => [to, from])));
  const renamed = new Map(
    rowsToRename(catalogue, inside).map(({ path, from, to }) => [`${path}\0${from}`, to]),
  );
  return files.flatMap((file) =>
    (catalogue.entries.get(file)?.origins ?? []).flatMap(({ kind, path, name }) => {
      if (kind !== 'table') return [];
      const [to, destination] = [renamed.get(`${path}\0${name}`), destinations.get(file) ?? ''];
      const reach = posix.parse(path).name.toLowerCase() === 'metadata' ? parentOf(path) : '';
      const follows = to && isWithin(destination, reach) && arrivals.find(path, to) === destination;
      return { file, path, kind, name, to: follows ? to : undefined };
    }),
  );
}

export function rewriteRows(format: Format, text: string, rows: DepartingRow[]) {
  const gone = new Set(rows.flatMap(({ name, to }) => (to ? [] : name)));
  const names = new Map(rows.flatMap(({ name, to }) => (to ? [[name, to] as const] : [])));
  const rest = gone.size > 0 ? (format.removeRows?.(text, gone) ?? text) : text;
  return { text: names.size > 0 ? (format.renameRows?.(rest, names) ?? rest) : rest, isDone: () => true };
}
