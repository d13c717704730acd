/** Renames or removes the table rows of items that move. */

import { posix } from 'node:path';
import type { Format } from '../../captions/format';
import type { Move } from '../../protocol/editing';
import type { Catalogue } from '../../scan/catalogue';
import { parentOf } from '../../scan/folder-tree';
import { RowNames } from '../../scan/row-names';
import { isWithin } from '../../scan/scope';
import type { FileTask } from '../plan-writes';

/** A row of an item that leaves its place. Without `to` it is removed. */
export interface DepartingRow extends FileTask {
  name: string;
  to?: string;
}

/** The table rows that need another name after files or directories have moved. */
export function rowsToRename(catalogue: Catalogue, moves: Move[]): DepartingRow[] {
  const destinations = new Map(moves.map(({ from, to }) => [from, to]));
  const moved = (path: string): string => {
    for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
      const to = destinations.get(path.slice(0, end));
      if (to !== undefined) return to + path.slice(end);
    }
    return path;
  };
  return [...catalogue.entries.values(), ...catalogue.departed.values()].flatMap(({ file: old, origins }) => {
    const file = moved(old);
    if (file === old) return [];
    return origins.flatMap(({ kind, path, name }) => {
      if (kind !== 'table') return [];
      const to = respell(name, { from: old, to: file }, { from: path, to: moved(path) }, moved);
      return to === name ? [] : [{ file, path: moved(path), kind, name, to }];
    });
  });
}

/** The new name is spelt as the old one was: from the same directory, with the same slashes. */
function respell(name: string, item: Move, table: Move, moved: (path: string) => string): string {
  const backslashes = name.includes('\\');
  const plain = name.replaceAll('\\', '/');
  const fold = (path: string) => path.normalize().toLowerCase();
  const from = (directory: string, path: string) => posix.relative(`/${directory}`, `/${path}`);
  const [parts, oldParts] = [plain.split('/'), item.from.split('/')];
  let shared = 0;
  while (shared < Math.min(parts.length, oldParts.length)) {
    if (fold(parts[parts.length - 1 - shared]) !== fold(oldParts[oldParts.length - 1 - shared])) break;
    shared++;
  }

  let spelt: string;
  if (fold(posix.join(posix.dirname(table.from), plain)) === fold(item.from)) {
    spelt = (plain.startsWith('./') ? './' : '') + from(posix.dirname(table.to), item.to);
  } else if (shared === 0) {
    spelt = posix.join(posix.dirname(plain), posix.parse(item.to).name);
  } else if (parts.length === 1) {
    // As in COCO, where the pictures' directory goes unsaid.
    spelt = posix.basename(item.to);
  } else {
    const base = moved(oldParts.slice(0, -shared).join('/'));
    spelt = [...parts.slice(0, -shared), from(base, item.to)].join('/');
  }
  return backslashes ? spelt.replaceAll('/', '\\') : spelt;
}

/**
 * A row follows its item if its new name leads there, from a table that speaks for that directory. `inside` has
 * the moves that end in the folder.
 */
export function departingRows(catalogue: Catalogue, files: string[], inside: Move[]): DepartingRow[] {
  const destinations = new Map(inside.map(({ from, to }) => [from, to]));
  const arrivals = new RowNames(new Map(inside.map(({ from, to }) => [to, from])));
  const renamed = new Map(
    rowsToRename(catalogue, inside).map(({ path, name, to }) => [`${path}\0${name}`, to]),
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
