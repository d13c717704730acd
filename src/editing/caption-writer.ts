import { isCaptioned, textOf, wordsOf } from '../captions/caption';
import { mergeCaptions, shownCaptions } from '../captions/entry';
import { type Caption, checkEdit, type Format } from '../captions/index';
import type { EditResult, Move } from '../protocol/editing';
import type { Problem } from '../protocol/engine';
import type { Direction } from '../protocol/history';
import type { Catalogue } from '../scan/catalogue';
import type { UserData } from '../store/index';
import { nameIn, realPath, routeTo } from '../store/paths';
import { type Amendment, ExportLog } from '../user-data/export-log';
import { type ExportRequest, renderExport } from './export/index';
import { writeExport } from './export/write-export';
import { Locator, UnsavedTexts } from './files/locations';
import { pathsOf } from './history/changes';
import { type Action, Journal, type StepRequest } from './history/journal';
import { identityOf, type Renames, renamedSince } from './history/renames';
import type { UndoOutcome } from './history/revert';
import { type BatchRequest, mergeEdits, type OrderedEdit } from './item-edits';
import { CHANGED_MEANWHILE, type FileEdit, type ItemPlan, planBatch } from './plan';
import { type FileTask, type PlannedWrites, planWrites } from './plan-writes';
import { type Relocation, relocate, rewriteRows, rowsToRename } from './relocate';
import { applyRepairs, type Repair } from './repairs';

/** Each item's result. `captions` has what each step makes, which counts unless its file is refused. */
export function report(items: ItemPlan[], captions: Map<FileEdit, Caption>, refusals: Problem[]) {
  const changed: EditResult['changed'] = [];
  const failed = new Set(refusals.map(({ file, path }) => `${file}\0${path}`));
  let unguided = 0;
  let xmp = false;
  for (const item of items) {
    const before = item.origins.map(({ caption }) => caption).concat(shownCaptions(item.shownIn));
    const after = [...before];
    const paths: string[] = [];
    for (const step of item.steps) {
      const caption = captions.get(step);
      if (!caption || (failed.size > 0 && failed.has(`${step.file}\0${step.path}`))) continue;
      after[item.origins.indexOf(step.origin)] = caption;
      if (!paths.includes(step.path)) paths.push(step.path);
      xmp ||= step.kind === 'xmp';
    }
    if (paths.length === 0) continue;
    changed.push({
      file: item.file,
      paths,
      ...wordsOf(mergeCaptions(after)),
      before: wordsOf(mergeCaptions(before)),
    });
    if (item.unguided) unguided++;
  }

  const edited = new Map(refusals.length > 0 ? changed.map(({ file, paths }) => [file, paths]) : []);
  const refused = refusals.map((refusal) => {
    const others = edited.get(refusal.file)?.join(' and ');
    return others ? { ...refusal, message: `${refusal.message} The edit reaches only ${others}.` } : refusal;
  });
  return { changed, refused, unguided, xmp };
}

/** The exacting steps whose captions, in the very text that is about to be replaced, are not the ones planned on. */
function staleAmong(steps: FileEdit[], format: Format, text: string): Set<FileEdit> {
  const exacting = steps.filter(({ isExacting }) => isExacting);
  if (exacting.length === 0 || text === '') return new Set();
  const rows = format.read(text, exacting[0].embedded)?.rows ?? [];
  const names = new Set(exacting.map(({ origin }) => origin.name));
  const texts = new Map(
    rows.filter(({ name }) => names.has(name)).map(({ name, caption }) => [name, textOf(caption)]),
  );
  return new Set(exacting.filter(({ origin }) => (texts.get(origin.name) ?? '') !== textOf(origin.caption)));
}

const IS_EXPORT =
  'This file is an export, which edits never change. Delete it, or put new captions elsewhere.';

interface BatchOutcome extends EditResult {
  /** The files that changed on disk. */
  paths: string[];
}

type RevertOptions = Pick<StepRequest, 'batch' | 'force' | 'skip' | 'dryRun'> & {
  unsaved?: string[];
  texts?: Record<string, string>;
};

/** Edits of the caption files of one folder. Paths in and out are relative to it, with `/`. */
export class CaptionWriter {
  private readonly journal: Journal;
  private readonly exports: ExportLog;

  constructor(
    private readonly folder: string,
    userData: UserData,
    private readonly encoding?: string,
    private readonly confined = false,
    author?: string,
  ) {
    this.journal = new Journal(userData, author);
    this.exports = new ExportLog(userData);
  }

  /** Makes the edits as one batch. `actionFor` hears of it before any file is touched, and not in a dry run. */
  async edit(
    catalogue: Catalogue,
    request: BatchRequest,
    actionFor?: (planned: Pick<BatchOutcome, 'changed' | 'refused'>) => Action,
  ): Promise<BatchOutcome> {
    for (const edit of request.edits) checkEdit(edit);
    const disk = this.diskView(request.unsaved, catalogue);
    const { items, refused, isPartial } = planBatch(catalogue, request, disk.unsaved);
    const captions = new Map<FileEdit, Caption>();
    const isDone = (step: FileEdit) => captions.has(step);

    function rewrite(format: Format, text: string, all: FileEdit[]) {
      const stale = staleAmong(all, format, text);
      for (const { file, path } of stale) refused.push({ file, path, message: CHANGED_MEANWHILE });
      const steps = stale.size > 0 ? all.filter((step) => !stale.has(step)) : all;
      if (steps.length === 0) return { text, isDone };
      const rows = new Map<string, OrderedEdit[]>();
      for (const { origin, edits } of steps) {
        const earlier = rows.get(origin.name);
        rows.set(origin.name, earlier ? mergeEdits(earlier, edits) : edits);
      }
      const [{ file, embedded, path }] = steps;
      const edited = format.edit(text, rows, { style: catalogue.conventions.styleAt(file), embedded, path });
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
    const plan = planWrites(steps, rewrite, disk);
    const { buffers } = plan;
    const planned = report(items, captions, [...refused, ...plan.refused]);
    if (request.dryRun) return { ...planned, buffers, paths: [], ...(isPartial && { isPartial }) };
    if (request.dryRunIf?.some((reason) => planned[reason]))
      return { ...planned, buffers, paths: [], isHeldBack: true };
    const action = actionFor?.(planned);
    const emptied = [...captions].flatMap(([{ file }, caption]) => (isCaptioned(caption) ? [] : file));
    const note = () => {
      action?.note?.();
      if (planned.changed.length > 0) catalogue.outputs.beforeWriting(emptied);
    };
    for (const { change, routes } of plan.writes) {
      const entry = routes.length === 1 ? catalogue.entries.get(routes[0].task.file) : undefined;
      if (entry) change.item = identityOf(entry);
    }
    const { failed, ...written } = this.write(disk.locator.folder, plan, { ...action, note });
    const outcome =
      failed.length > 0 ? report(items, captions, [...refused, ...plan.refused, ...failed]) : planned;
    return { ...outcome, ...written, buffers };
  }

  /** Makes table rows follow files or directories that have moved. */
  async renameRows(catalogue: Catalogue, moves: Move[], unsaved?: Record<string, string>) {
    const disk = this.diskView(unsaved, catalogue);
    const plan = planWrites(rowsToRename(catalogue, moves), rewriteRows, disk);
    const { failed, paths } = this.write(disk.locator.folder, plan, {
      title: 'Rename the rows of moved items',
      note: plan.writes.length > 0 ? () => catalogue.outputs.beforeWriting() : undefined,
    });
    return { buffers: plan.buffers, refused: [...plan.refused, ...failed], paths };
  }

  /** Moves items with all their files, as one batch. `destinationOf` gives an item's new path, absolute. */
  relocate(
    catalogue: Catalogue,
    files: string[],
    destinationOf: (file: string) => string,
    unsaved: string[],
    actionFor?: (moved: string[]) => Action,
  ) {
    const texts = Object.fromEntries(unsaved.map((path) => [path, '']));
    const diskView = () => ({ catalogue, disk: this.diskView(texts), destinationOf });
    const note = (steps: Relocation['steps']) => {
      catalogue.outputs.beforeWriting();
      // An exported sidecar moves with its item, and is as much an export there. The old record serves `undo`.
      this.exports.amend(
        steps.flatMap(({ change }): Amendment[] => {
          const record = this.exports.at(change.path);
          return record && change.kind === 'move' ? [[change.to, () => record]] : [];
        }),
      );
    };
    const { steps, ...outcome } = relocate(this.journal, files, diskView, (moved, planned) => ({
      ...actionFor?.(moved),
      note: () => note(planned),
    }));
    const folder = realPath(this.folder);
    const touched = steps.flatMap(({ change }) => [
      ...pathsOf(change),
      ...change.subjects.map(({ path }) => path),
    ]);
    return { ...outcome, paths: [...new Set(touched.flatMap((path) => nameIn(folder, path) ?? []))] };
  }

  /** Rewrites, renames or removes whole caption files, as one batch. With no `action` it is a dry run. */
  repair(repairs: Repair[], unsaved: string[], action?: Action) {
    return applyRepairs(this.journal, repairs, { ...this.diskView(undefined), unsaved }, action);
  }

  /** Writes the items' captions in another format, as one batch. */
  async export(catalogue: Catalogue, { files, ...request }: ExportRequest, title?: string) {
    const { folder, encoding, confined, exports: log } = this;
    const root = realPath(folder);
    const entries = files.flatMap((file) => catalogue.entries.get(file) ?? []);
    const rendered = await renderExport({ folder, encoding, ...request }, entries);
    const setting = { root, folder, catalogue, log, confined, encoding, title, overwrite: request.overwrite };
    const { batch, refused, paths } = writeExport(this.journal, rendered.files, setting);
    const unwritten = new Set([...refused.keys()].filter(({ text }) => text !== '').map(({ item }) => item));
    for (const { file } of rendered.refused) unwritten.delete(file);
    return {
      items: unwritten.has(undefined) ? 0 : rendered.items - unwritten.size,
      refused: [...refused.values(), ...rendered.refused],
      ...(batch && { batch }),
      ...(rendered.notes && { notes: rendered.notes }),
      paths: paths.flatMap((path) => nameIn(root, path) ?? []),
    };
  }

  note(action: Action): string | undefined {
    return this.journal.note(realPath(this.folder), action);
  }

  history() {
    const folder = realPath(this.folder);
    const [undo, redo] = [this.journal.peek(folder, 'undo'), this.journal.peek(folder, 'redo')];
    return { ...(undo && { undo }), ...(redo && { redo }) };
  }

  /** Undoes or redoes the batch named, or else the next that concerns the folder, wherever it was made from. */
  async step(
    direction: Direction,
    { unsaved = [], texts = {}, ...options }: RevertOptions = {},
    catalogue?: Catalogue,
  ): Promise<UndoOutcome> {
    const locator = new Locator(realPath(this.folder));
    const { folder } = locator;
    const buffers: StepRequest['unsaved'] = new Map();
    for (const path of [...unsaved, ...Object.keys(texts)]) {
      const location = locator.find(path);
      const buffer = { path, text: Object.hasOwn(texts, path) ? texts[path] : undefined };
      if (location) buffers.set(location.entry, buffer).set(location.real, buffer);
    }
    return this.journal.step(folder, {
      ...options,
      direction,
      unsaved: buffers,
      encoding: this.encoding,
      findRenames: catalogue && ((batch, since) => renamedSince(since, batch, folder, catalogue.entries)),
    });
  }

  /** Makes the history follow files or directories that the user has renamed. */
  follow(renames: Renames): void {
    this.journal.follow(realPath(this.folder), renames);
  }

  /** Clears the temporary files that killed batches left. Returns the files restored after a power cut. */
  async recover(): Promise<string[]> {
    const folder = realPath(this.folder);
    return this.journal.recover(folder).map((path) => routeTo(folder, path));
  }

  private diskView(unsaved: Record<string, string> | undefined, catalogue?: Catalogue) {
    const locator = new Locator(realPath(this.folder), this.confined, catalogue);
    return {
      locator,
      unsaved: new UnsavedTexts(locator, unsaved),
      encoding: this.encoding,
      tables: catalogue?.tables,
    };
  }

  private write(folder: string, { writes }: PlannedWrites<FileTask>, action: Action) {
    const { batch, failures } = this.journal.apply(folder, writes, action);
    const failed: Problem[] = [];
    const paths = new Set<string>();
    for (const { change, routes } of writes) {
      const message = failures.get(change);
      for (const { task } of routes) {
        if (message !== undefined) failed.push({ file: task.file, path: task.path, message });
        else if (change.kind !== 'buffer') paths.add(task.path).add(nameIn(folder, change.path) ?? task.path);
      }
    }
    return { batch, failed, paths: [...paths] };
  }
}
