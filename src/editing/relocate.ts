/** Moves items together with their sidecars, companions and table rows. */

import fs from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { type Entry, isSidecarOrigin, mergeCaptions } from '../captions/entry';
import { groupBy, memoised } from '../captions/grouping';
import { encodeText, type Format } from '../captions/index';
import type { Move } from '../protocol/editing';
import type { Problem } from '../protocol/engine';
import type { Catalogue } from '../scan/catalogue';
import { parentOf } from '../scan/folder-tree';
import { baseNameOf } from '../scan/pairing/file-names';
import { companionNames, newSidecarName } from '../scan/pairing/pairing';
import { RowNames } from '../scan/row-names';
import { isWithin } from '../scan/scope';
import { makeDirectory } from '../store/make-directory';
import { nameIn } from '../store/paths';
import { captionLine } from './export/exported';
import { describeFailure } from './files/failures';
import type { ChangeSubject, Planned } from './history/changes';
import type { Action, Journal } from './history/journal';
import { type DiskView, type FileTask, planWrites } from './plan-writes';

/** A row of an item that leaves its place. Without `to` it is removed. */
interface DepartingRow extends FileTask {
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
function departingRows(catalogue: Catalogue, files: string[], inside: Move[]): DepartingRow[] {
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

export interface Relocation {
  /** Each with the items that it is for. */
  steps: (Planned & { files: string[] })[];
  refused: Problem[];
}

interface Setting {
  catalogue: Catalogue;
  disk: DiskView;
  /** An item's new path, absolute. */
  destinationOf(file: string): string;
}

/** Plans the changes that move items. The plan is valid only if none is refused, since they may share files. */
function planMoves(files: string[], { catalogue, disk, destinationOf }: Setting): Relocation {
  const { locator } = disk;
  const subject = (file: string, path: string): ChangeSubject => ({
    file: locator.absolute(file),
    path: locator.absolute(path),
  });
  const inside = files.flatMap((from) => {
    const to = nameIn(locator.folder, destinationOf(from));
    return to ? [{ from, to }] : [];
  });
  const rows = departingRows(catalogue, files, inside);
  const tables = planWrites(rows, rewriteRows, disk);
  const gone = rows.filter(({ to }) => !to);
  const removed = groupBy(gone, ({ file }) => file);

  const companionsIn = memoised((directory: string) =>
    companionNames(
      fs.readdirSync(locator.absolute(directory)),
      files.filter((file) => parentOf(file) === directory).map((file) => posix.basename(file)),
    ),
  );
  /** For each family of names in a directory: a name that it has, and where that comes from if it is arriving. */
  const familiesIn = memoised((directory: string) => {
    const names = fs.existsSync(directory) ? fs.readdirSync(directory) : [];
    return new Map<string, { name: string; source?: string }>(
      names.map((name) => [baseNameOf(name), { name }]),
    );
  });
  const steps = new Map<string, Relocation['steps'][number]>();

  function planItem(entry: Entry): void {
    const { file, origins, shownIn, subtitles = [] } = entry;
    if (shownIn) throw new Error(`${shownIn[0].path} shows it. Take it out of that document first.`);
    const [source, name, directory] = [parentOf(file), posix.basename(file), dirname(destinationOf(file))];
    const unsaved = origins.find(({ path }) => path && disk.unsaved.at(locator.locate(path)));
    if (unsaved) throw new Error(`${unsaved.path} has unsaved changes. Save or revert it first.`);
    const going =
      origins[0]?.kind === 'document'
        ? origins.map(({ path }) => posix.basename(path))
        : [name, ...companionsIn(source)(name, name).map(([companion]) => companion)];
    // Even with another extension, a namesake would come to share captions with it.
    const families = familiesIn(directory);
    const namesake = going
      .map((each) => families.get(baseNameOf(each)))
      .find((it) => it && it.source !== source);
    if (namesake) throw new Error(`${directory} already has ${namesake.name}, and nothing is overwritten.`);
    locator.checkFolderOf(locator.absolute(file));
    for (const each of going) families.set(baseNameOf(each), { name: each, source });

    const add = (to: string, path: string, make: (subjects: ChangeSubject[]) => Planned['change']) => {
      const step = steps.get(to) ?? { change: make([]), files: [] };
      step.change.subjects.push(subject(file, path));
      step.files.push(file);
      steps.set(to, step);
    };
    for (const each of going) {
      const [own, to] = [posix.join(source, each), join(directory, each)];
      const path = locator.entry(locator.absolute(own));
      const link = fs.lstatSync(path).isSymbolicLink() ? fs.readlinkSync(path) : undefined;
      add(to, own, (subjects) => ({ kind: 'move', path, to, link, subjects }));
    }
    const create = (newName: string, from: string, after: Uint8Array) => {
      const path = join(directory, newName);
      add(path, from, (subjects) => ({ kind: 'write', path, after, subjects }));
      going.push(newName);
    };
    for (const { path } of [...origins.filter(isSidecarOrigin), ...subtitles]) {
      if (!going.includes(basename(path)))
        create(basename(path), path, fs.readFileSync(locator.absolute(path)));
    }

    // What a removed row said goes along, in a sidecar.
    const lost = origins.filter(({ path }) => removed.get(file)?.some((row) => row.path === path));
    const caption = mergeCaptions(lost.map((origin) => origin.caption));
    const text = captionLine(caption) ?? [...caption.sentences, caption.keywords.join(', ')].join('\n');
    const sidecar = text.trim() && newSidecarName(name, going, { extension: '.txt', inFull: false });
    const inFull = sidecar && steps.has(join(directory, sidecar)) ? `${name}.txt` : sidecar;
    if (inFull) create(inFull, file, encodeText(text, undefined, disk.encoding));
  }

  const refused = [...tables.refused];
  for (const file of files) {
    try {
      const entry = catalogue.entries.get(file);
      if (!entry) throw new Error('It is not an item of this collection.');
      planItem(entry);
    } catch (error) {
      refused.push({ file, path: file, message: describeFailure(error) });
    }
  }
  const rewrites = tables.writes.map(({ routes, ...write }) => ({
    ...write,
    files: routes.map(({ task }) => task.file),
  }));
  // Tables come last, so that a row is removed only once its caption is safe in a sidecar.
  return { steps: [...steps.values(), ...rewrites], refused };
}

/** Moves items as one batch, each wholly or not at all: after any failure, the rest are planned afresh. */
export function relocate(
  journal: Journal,
  files: string[],
  look: () => Setting,
  actionOf: (moved: string[], steps: Relocation['steps']) => Action,
): Relocation & { moved: string[]; batch?: string } {
  const refused: Problem[] = [];
  let moved = [...new Set(files)];
  while (moved.length > 0) {
    const setting = look();
    const { folder } = setting.disk.locator;
    const { steps, refused: failed } = planMoves(moved, setting);
    const fail = (file: string, message: string) => failed.push({ file, path: file, message });
    for (const file of failed.length > 0 ? [] : moved) {
      try {
        makeDirectory(dirname(setting.destinationOf(file)));
      } catch (error) {
        fail(file, describeFailure(error));
      }
    }
    if (failed.length === 0) {
      const { batch, failures } = journal.apply(folder, steps, actionOf(moved, steps));
      if (failures.size === 0) return { moved, steps, refused, batch };
      for (const { change, files: concerned } of steps) {
        const message = failures.get(change);
        if (message) for (const file of concerned) fail(file, message);
      }
      const stuck = batch ? journal.rollBack(folder, batch).refused : [];
      if (stuck.length > 0) return { moved: [], steps, refused: [...refused, ...failed, ...stuck], batch };
    }
    const reasons = new Map(failed.map((refusal) => [refusal.file, refusal]));
    refused.push(...reasons.values());
    moved = moved.filter((file) => !reasons.has(file));
  }
  return { moved, steps: [], refused };
}
