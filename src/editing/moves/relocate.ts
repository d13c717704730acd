/** Moves items together with their sidecars, companions and table rows. */

import fs from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { type Entry, isSidecarOrigin, mergeCaptions } from '../../captions/entry';
import { memoised } from '../../captions/grouping';
import { encodeText } from '../../captions/index';
import type { Problem } from '../../protocol/engine';
import type { Catalogue } from '../../scan/catalogue';
import { parentOf } from '../../scan/folder-tree';
import { companionNames } from '../../scan/pairing/companions';
import { baseNameOf } from '../../scan/pairing/file-names';
import { newSidecarName } from '../../scan/pairing/pairing';
import { makeDirectory } from '../../store/make-directory';
import { nameIn } from '../../store/paths';
import { captionLine } from '../export/exported';
import { describeFailure } from '../files/failures';
import type { ChangeSubject, Planned } from '../history/changes';
import type { Action, Journal } from '../history/journal';
import { type DiskView, planWrites } from '../plan-writes';
import { type DepartingRow, departingRows, rewriteRows } from './table-rows';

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
  const removed = new Map<string, DepartingRow[]>();
  for (const row of rows) if (!row.to) removed.set(row.file, [...(removed.get(row.file) ?? []), row]);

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
