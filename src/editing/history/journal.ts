import { randomUUID } from 'node:crypto';
import type { Direction } from '../../protocol/history';
import type { UserData } from '../../store/index';
import { Notebook, type NoteChange } from '../../user-data/notes';
import { StaleError } from '../files/atomic-file';
import { describeFailure } from '../files/failures';
import { applyChange, type FileChange, type Planned, pathsOf, recordOf } from './changes';
import { type Batch, HistoryStore, type Label, nameOf, opposite, type Summary } from './history';
import { PowerCuts } from './power-cuts';
import { followed, type Renames } from './renames';
import type { RevertContext } from './reversal';
import {
  type BatchPart,
  isOfExports,
  itemsNoted,
  itemsOf,
  partUnder,
  Revert,
  type UndoOutcome,
} from './revert';
import { WriteLock } from './write-lock';

/** A user's action, which is one entry in the history. */
export interface Action extends Pick<Label, 'title' | 'joins'> {
  /** Changes the notes that go with it, before any file is touched. */
  note?(): void;
}

export interface StepRequest extends RevertContext {
  batch?: string;
  skip?: boolean;
  dryRun?: boolean;
  /** Finds the batch's items that another program has renamed since a time. */
  findRenames?(batch: Batch, since: number): Renames;
}

interface Next {
  summary: Summary;
  batch: Batch;
  part: BatchPart;
  /** Whether another batch is part of the same action. */
  hasMore: boolean;
}

const UNTITLED = 'Change captions';
const FILES_SHOWN = 5;

/** Batches of changes to files and notes, which can be taken back and made again. Folders are real paths. */
export class Journal {
  private readonly history: HistoryStore;
  private readonly lock: WriteLock;
  private readonly powerCuts: PowerCuts;
  private readonly notebook: Notebook;
  /** The first items of batches, and how many they have, since a large batch takes long to read. */
  private readonly previews = new Map<
    string,
    { revision?: string; items?: { files: string[]; count: number } }
  >();

  constructor(
    private readonly userData: UserData,
    private readonly author?: string,
  ) {
    this.history = new HistoryStore(userData);
    this.lock = new WriteLock(userData);
    this.powerCuts = new PowerCuts(userData, this.lock, this.history);
    this.notebook = Notebook.of(userData);
  }

  /** Returns the changes that were not made, with the reasons, and the batch if anything changed. */
  apply(folder: string, planned: Planned[], action: Action = {}) {
    const failures = new Map<FileChange, string>();
    if (planned.length === 0) return { batch: this.note(folder, action), failures };
    const id = randomUUID();
    let batch: Batch = { id, folder, changes: planned.map(recordOf) };
    try {
      this.lock.hold(
        () => {
          batch.notes ??= this.notebook.record(() => action.note?.());
          this.history.save('undo', batch, this.labelOf(action));
          this.powerCuts.begin({ batch: id, folder, side: 'undo', files: planned.length });
          return batch.changes.flatMap(pathsOf);
        },
        (temporaryFor) => {
          for (const write of planned) {
            try {
              applyChange(write, temporaryFor);
            } catch (error) {
              const stale = 'The file changed while it was being edited. Try again.';
              failures.set(write.change, error instanceof StaleError ? stale : describeFailure(error));
            }
          }
          this.powerCuts.end(id);
          if (failures.size > 0) batch = this.without(batch, (place) => failures.has(planned[place].change));
          if (!isEmpty(batch)) this.history.trim(folder);
        },
      );
    } catch (error) {
      const message = `The edit could not be recorded for undo. ${describeFailure(error)}`;
      return { failures: new Map(planned.map(({ change }) => [change, message])) };
    }
    return { batch: isEmpty(batch) ? undefined : (action.joins ?? id), failures };
  }

  /** Records an action that changes only notes. Returns its batch, unless it changed none. */
  note(folder: string, action: Action): string | undefined {
    const { note } = action;
    if (!note) return undefined;
    return this.userData.transaction(() => {
      const notes = this.notebook.record(note);
      if (notes.every(isOfExports)) return undefined;
      const id = randomUUID();
      this.history.save('undo', { id, folder, changes: [], notes }, this.labelOf(action));
      this.history.trim(folder);
      return id;
    });
  }

  /** The action that `step` would undo or redo. */
  peek(folder: string, direction: Direction) {
    for (const summary of this.candidates(folder, direction)) {
      const items = this.preview(folder, direction, summary);
      const { title = UNTITLED, time = 0, author } = summary;
      if (items) return { batch: nameOf(summary), title, ...items, time, ...(author && { author }) };
    }
    return undefined;
  }

  /** Undoes or redoes what an action did under a folder: the one named, or the next to touch it. */
  step(folder: string, request: StepRequest): UndoOutcome {
    const outcomes: UndoOutcome[] = [];
    for (let outcome = this.stepBatch(folder, request); outcome; ) {
      outcomes.push(outcome);
      const goesOn = outcome.refused.length === 0 && !request.skip && !request.dryRun;
      outcome =
        goesOn && outcome.hasMore ? this.stepBatch(folder, { ...request, batch: outcome.batch }) : undefined;
    }
    return mergeOutcomes(outcomes);
  }

  /** Takes back the batch that was just applied, as if it had never been. */
  rollBack(folder: string, name: string): UndoOutcome {
    const request: StepRequest = { direction: 'undo', batch: name, unsaved: new Map() };
    return mergeOutcomes([this.stepBatch(folder, request, false) ?? []].flat());
  }

  /** Makes the batches under a folder follow files and directories that were renamed. */
  follow(folder: string, renames: Renames): void {
    this.userData.transaction(() => {
      for (const direction of ['undo', 'redo'] as const) {
        const remaining = new Map(renames);
        for (const { id } of this.history.near(direction, folder)) {
          const batch = this.history.get(direction, id);
          if (!batch) continue;
          const moved = followed(batch, remaining);
          if (moved !== batch) this.history.save(direction, moved);
          // In the batches past a move, the old name means another file.
          for (const { kind, path } of batch.changes) if (kind === 'move') remaining.delete(path);
        }
      }
    });
  }

  /** Clears the temporary files of killed batches. Returns the files that it has restored after a power cut. */
  recover(folder: string): string[] {
    this.lock.clearLeftovers();
    return this.powerCuts.restore(folder);
  }

  private labelOf({ title, joins }: Action): Label {
    return { title, joins, time: Date.now(), author: this.author };
  }

  /** Forgets the changes that failed, and takes back what was noted for their sake. */
  private without(batch: Batch, failed: (place: number) => boolean): Batch {
    const changes = batch.changes.filter((_, place) => !failed(place));
    const [all, changed] = [batch.changes, changes].map((each) => new Set(itemsOf(each)));
    const isVoid = (note: NoteChange) =>
      isOfExports(note) ? changes.length === 0 : all.has(note.path) && !changed.has(note.path);
    const { notes = [] } = batch;
    this.notebook.revert(notes.filter(isVoid));
    const rest = { ...batch, changes, notes: notes.filter((note) => !isVoid(note)) };
    this.history.save('undo', rest);
    return rest;
  }

  private candidates(folder: string, direction: Direction, name?: string): Summary[] {
    return this.history
      .near(direction, folder)
      .filter((summary) => (name === undefined ? summary.skipped !== direction : nameOf(summary) === name));
  }

  private preview(folder: string, direction: Direction, { id, revision }: Summary) {
    const key = `${direction} ${id} ${folder}`;
    const known = this.previews.get(key);
    if (known && known.revision === revision) return known.items;
    const batch = this.history.get(direction, id);
    const part = batch && partUnder(folder, batch);
    const changed = [...(part?.changes.values() ?? [])].flat().map(({ file }) => file);
    const files = [...new Set([...changed, ...itemsNoted(folder, part?.notes ?? [])])];
    const items = part && { files: files.slice(0, FILES_SHOWN), count: files.length };
    this.previews.set(key, { revision, items });
    return items;
  }

  private next(folder: string, { direction, batch: name, findRenames }: StepRequest): Next | undefined {
    const candidates = this.candidates(folder, direction, name);
    for (const summary of candidates) {
      let batch = this.history.get(direction, summary.id);
      const renames = batch && findRenames?.(batch, summary.time ?? 0);
      // Notes find a renamed item by its content, so their paths stay.
      if (batch && renames?.size) batch = { ...followed(batch, renames), notes: batch.notes };
      const part = batch && partUnder(folder, batch);
      const hasMore = candidates.some((other) => other !== summary && nameOf(other) === nameOf(summary));
      if (batch && part) return { summary, batch, part, hasMore };
    }
    return undefined;
  }

  private stepBatch(folder: string, request: StepRequest, canReturn = true) {
    const { direction, skip, dryRun } = request;
    const plan = () => {
      const next = this.next(folder, request);
      return next && { ...next, revert: skip ? undefined : new Revert(folder, next.part, request) };
    };
    let step = dryRun || skip ? plan() : undefined;
    if (step && !dryRun) {
      const name = nameOf(step.summary);
      this.userData.transaction(() => this.history.skip(name, direction));
    } else if (!dryRun && !skip) {
      let finish: (temporaryFor: (path: string) => string) => void = () => {};
      this.lock.hold(
        () => {
          step = plan();
          if (!step?.revert) return [];
          finish = this.begin(direction, step, step.revert, canReturn);
          return [...step.revert.reversals.keys()].map(({ path }) => path);
        },
        (temporaryFor) => {
          finish(temporaryFor);
          // Also makes any batch that is recorded but not yet started record itself again.
          this.lock.clearLeftovers();
        },
      );
    }
    if (!step) return undefined;
    const { summary, revert, hasMore } = step;
    const outcome = revert?.outcome(notesDue(step, revert).filter((note) => !isOfExports(note)));
    return {
      ...(outcome ?? { restored: [], refused: [], paths: [] }),
      batch: nameOf(summary),
      title: summary.title ?? UNTITLED,
      hasMore,
    };
  }

  /** Stores the opposite step before any file is touched, since a step may replace bytes that are nowhere else. */
  private begin(direction: Direction, next: Next, revert: Revert, canReturn: boolean) {
    const { summary, batch, part } = next;
    const back = opposite(direction);
    const earlier = this.history.get(back, batch.id);
    // No watcher may find an export without its record, which it would take for a source.
    const first = direction === 'redo' && revert.reversals.size > 0 ? batch.notes?.filter(isOfExports) : [];
    const notedFirst = this.notebook.revert(first ?? []);
    const keepWayBack = (notes: NoteChange[]) => {
      const made = [...revert.reversals.values()].map(({ change }) => change);
      // A step that was killed has stored changes that it never made.
      const paths = new Set(earlier ? made.map(({ path }) => path) : []);
      const changes = [...(earlier?.changes.filter(({ path }) => !paths.has(path)) ?? []), ...made];
      if (canReturn)
        this.history.save(back, { ...batch, changes, notes: [...(earlier?.notes ?? []), ...notes] });
    };
    keepWayBack([]);
    this.powerCuts.begin({ batch: batch.id, folder: batch.folder, side: back, files: revert.reversals.size });

    return (temporaryFor: (path: string) => string) => {
      const planned = revert.reversals.size;
      revert.make(temporaryFor);
      this.powerCuts.end(batch.id);
      const stepped = new Set(first);
      const due = notesDue(next, revert).filter((note) => !stepped.has(note));
      const noted = [...notedFirst, ...this.notebook.revert(due)];
      if (noted.length > 0 || revert.reversals.size < planned) keepWayBack(noted);
      for (const note of due) stepped.add(note);
      this.history.save(direction, {
        ...batch,
        changes: batch.changes.filter((each) => !part.changes.has(each) || revert.obstacles.has(each)),
        notes: batch.notes?.filter((note) => !stepped.has(note)),
      });
      if (summary.skipped && revert.obstacles.size === 0) this.history.skip(nameOf(summary));
    };
  }
}

const isEmpty = ({ changes, notes = [] }: Batch) => changes.length + notes.length === 0;

/** The notes to revert now: an item's once its files are back, and the export log's once all files are. */
function notesDue({ batch, part }: Next, { obstacles }: Revert): NoteChange[] {
  const held = new Set(itemsOf(obstacles.keys()));
  const isDone = obstacles.size === 0 && part.changes.size === batch.changes.length;
  const ofExports = isDone ? (batch.notes ?? []).filter(isOfExports) : [];
  return [...part.notes.filter(({ path }) => !held.has(path)), ...ofExports];
}

function mergeOutcomes(outcomes: UndoOutcome[]): UndoOutcome {
  const all = <Value>(pick: (outcome: UndoOutcome) => Value[] | undefined) => [
    ...new Set(outcomes.flatMap((outcome) => pick(outcome) ?? [])),
  ];
  const [buffers, blocked, moves] = [all((p) => p.buffers), all((p) => p.blocked), all((p) => p.moves)];
  return {
    ...(outcomes.length > 0 && { batch: outcomes[0].batch, title: outcomes[0].title }),
    restored: all((outcome) => outcome.restored),
    refused: all((outcome) => outcome.refused),
    paths: all((outcome) => outcome.paths),
    ...(buffers.length > 0 && { buffers }),
    ...(blocked.length > 0 && { blocked }),
    ...(moves.length > 0 && { moves }),
  };
}
