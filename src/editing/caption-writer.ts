import { realpathSync } from 'node:fs';
import { isCaptioned } from '../captions/caption';
import type { Format } from '../captions/format';
import { type Caption, checkEdit } from '../captions/index';
import type { Catalogue } from '../collection/catalogue';
import { type Amendment, ExportLog } from '../collection/export-log';
import { nameIn } from '../collection/paths';
import type { UserData } from '../store/index';
import type { BatchOutcome, BatchRequest, ChangedItem } from './batch';
import { pathsOf } from './changes';
import { type Drafts, draftAll, type Task } from './drafts';
import { draftExport, type ExportRequest } from './export/index';
import { writeExport } from './export/write-export';
import { Journal } from './journal';
import { Locator } from './locations';
import { planBatch, type Step } from './plan';
import type { Refusal } from './refusal';
import { relocate } from './relocate';
import { applyRepairs, type Repair } from './repairs';
import { report } from './report';
import type { UndoOutcome } from './revert';
import { type Move, rowsToRename } from './row-names';
import { UnsavedTexts } from './unsaved-texts';
import { mergeVariants, type Variant } from './variants';

const IS_EXPORT =
  'This file is an export, which edits never change. Delete it, or put new captions elsewhere.';

/** Edits of the caption files of one folder. Paths in and out are relative to it, with `/`. */
export class CaptionWriter {
  private readonly journal: Journal;
  private readonly exports: ExportLog;

  constructor(
    private readonly folder: string,
    userData: UserData,
    private readonly encoding?: string,
    private readonly confined = false,
  ) {
    this.journal = new Journal(userData);
    this.exports = new ExportLog(userData);
  }

  /** Makes the edits as one batch. `beforeWriting` hears of it before any file is touched, and not in a dry run. */
  async edit(
    catalogue: Catalogue,
    request: BatchRequest,
    hooks: { beforeWriting?(changed: ChangedItem[]): void } = {},
  ): Promise<BatchOutcome> {
    for (const edit of request.edits) checkEdit(edit);
    const disk = this.look(request.unsaved);
    const { items, refused } = planBatch(catalogue, request, disk.unsaved);
    const captions = new Map<Step, Caption>();
    const isDone = (step: Step) => captions.has(step);

    function rewrite(format: Format, text: string, steps: Step[]) {
      const rows = new Map<string, Variant[]>();
      for (const { origin, edits } of steps) {
        const earlier = rows.get(origin.name);
        rows.set(origin.name, earlier ? mergeVariants(earlier, edits) : edits);
      }
      const [{ file, embedded, path }] = steps;
      const edited = format.edit(text, rows, { style: catalogue.styleAt(file), embedded, path });
      for (const step of steps) {
        const caption = edited.changed.get(step.origin.name);
        const message = edited.refused.get(step.origin.name);
        if (message !== undefined) refused.push({ file: step.file, path: step.path, message });
        else if (caption) captions.set(step, caption);
      }
      return { text: edited.text, isDone };
    }

    const steps = items
      .flatMap((item) => item.steps)
      .filter(({ file, path }) => {
        const isExport = catalogue.outputs.has(file, path);
        if (isExport) refused.push({ file, path, message: IS_EXPORT });
        return !isExport;
      });
    const drafts = draftAll(steps, rewrite, disk);
    const { buffers } = drafts;
    const planned = report(items, captions, [...refused, ...drafts.refused]);
    if (request.dryRun) return { ...planned, buffers, paths: [] };
    hooks.beforeWriting?.(planned.changed);
    const emptied = [...captions].flatMap(([{ file }, caption]) => (isCaptioned(caption) ? [] : file));
    if (planned.changed.length > 0) catalogue.outputs.beforeWriting(emptied);
    const { failed, ...written } = this.write(disk.locator.folder, drafts);
    const outcome =
      failed.length > 0 ? report(items, captions, [...refused, ...drafts.refused, ...failed]) : planned;
    return { ...outcome, ...written, buffers };
  }

  /** Makes table rows follow files or directories that have moved. */
  async renameRows(
    catalogue: Catalogue,
    moves: Move[],
    unsaved?: Record<string, string>,
  ): Promise<Pick<BatchOutcome, 'buffers' | 'refused' | 'paths'>> {
    const disk = this.look(unsaved);
    const rewrite = (format: Format, text: string, rows: (Task & Move)[]) => ({
      text: format.renameRows?.(text, new Map(rows.map(({ from, to }) => [from, to]))) ?? text,
      isDone: () => true,
    });
    const drafts = draftAll(rowsToRename(catalogue, moves), rewrite, disk);
    if (drafts.writes.length > 0) catalogue.outputs.beforeWriting();
    const { failed, paths } = this.write(disk.locator.folder, drafts);
    const { buffers } = drafts;
    return { buffers, refused: [...drafts.refused, ...failed], paths };
  }

  /** Moves items with all their files, as one batch. `destinationOf` gives an item's new path, absolute. */
  relocate(
    catalogue: Catalogue,
    files: string[],
    destinationOf: (file: string) => string,
    unsaved: string[],
  ) {
    const texts = Object.fromEntries(unsaved.map((path) => [path, '']));
    const look = () => ({ catalogue, disk: this.look(texts), destinationOf });
    catalogue.outputs.beforeWriting();
    const { steps, ...outcome } = relocate(this.journal, files, look);
    // An exported sidecar moves with its item, and is as much an export there. The old record serves `undo`.
    this.exports.amend(
      steps.flatMap(({ change }): Amendment[] => {
        const record = this.exports.at(change.path);
        return record && change.kind === 'move' ? [[change.to, () => record]] : [];
      }),
    );
    const folder = realpathSync.native(this.folder);
    const touched = steps.flatMap(({ change }) => [
      ...pathsOf(change),
      ...change.subjects.map(({ path }) => path),
    ]);
    return { ...outcome, paths: [...new Set(touched.flatMap((path) => nameIn(folder, path) ?? []))] };
  }

  /** Rewrites, renames or removes whole caption files, as one batch. */
  repair(repairs: Repair[], unsaved: string[]) {
    return applyRepairs(this.journal, repairs, { ...this.look(undefined), unsaved });
  }

  /** Writes the items' captions in another format, as one batch. */
  async export(catalogue: Catalogue, { files, ...request }: ExportRequest) {
    const { folder, encoding, confined, exports: log } = this;
    const root = realpathSync.native(folder);
    const entries = files.flatMap((file) => catalogue.entries.get(file) ?? []);
    const draft = await draftExport({ folder, encoding, ...request }, entries);
    const setting = { root, folder, catalogue, log, confined, encoding, overwrite: request.overwrite };
    const { batch, refused, paths } = writeExport(this.journal, draft.files, setting);
    const unwritten = new Set([...refused.keys()].filter(({ text }) => text !== '').map(({ item }) => item));
    for (const { file } of draft.refused) unwritten.delete(file);
    return {
      items: unwritten.has(undefined) ? 0 : draft.items - unwritten.size,
      refused: [...refused.values(), ...draft.refused],
      ...(batch && { batch }),
      ...(draft.notes && { notes: draft.notes }),
      paths: paths.flatMap((path) => nameIn(root, path) ?? []),
    };
  }

  /** Takes back the batch named, or else the last that has files under the folder, wherever it was made from. */
  async undo({ batch, unsaved = [] }: { batch?: string; unsaved?: string[] } = {}): Promise<UndoOutcome> {
    const locator = new Locator(realpathSync.native(this.folder));
    const locations = unsaved.flatMap((path) => locator.find(path) ?? []);
    const spared = new Set(locations.flatMap(({ entry, real }) => [entry, real]));
    const outcome = this.journal.undo(locator.folder, spared, batch);
    this.exports.restore(new Set(outcome.restored.map((file) => locator.absolute(file))));
    return outcome;
  }

  /** Clears the temporary files that killed batches left. Cheap enough for every start. */
  async recover(): Promise<void> {
    this.journal.recover();
  }

  private look(unsaved: Record<string, string> | undefined) {
    const locator = new Locator(realpathSync.native(this.folder), this.confined);
    return { locator, unsaved: new UnsavedTexts(locator, unsaved), encoding: this.encoding };
  }

  private write(folder: string, { writes }: Drafts<Task>) {
    const { batch, failures } = this.journal.apply(folder, writes);
    const failed: Refusal[] = [];
    const paths = new Set<string>();
    for (const { change, routes } of writes) {
      const message = failures.get(change);
      for (const { task } of routes) {
        if (message === undefined) paths.add(task.path).add(nameIn(folder, change.path) ?? task.path);
        else failed.push({ file: task.file, path: task.path, message });
      }
    }
    return { batch, failed, paths: [...paths] };
  }
}
