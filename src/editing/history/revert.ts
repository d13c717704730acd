import { dirname } from 'node:path';
import type { UndoResult } from '../../protocol/history';
import { nameIn, routeTo } from '../../store/paths';
import { EXPORTS } from '../../user-data/export-log';
import type { NoteChange } from '../../user-data/notes';
import { RULES } from '../../user-data/preferences';
import { StaleError } from '../files/atomic-file';
import { describeFailure } from '../files/failures';
import { type ChangeSubject, type FileChange, pathsOf } from './changes';
import type { Batch } from './history';
import { ChangedSince, type Reversal, type RevertContext, reversalOf } from './reversal';

/** Its `moves` are all absolute. */
export interface UndoOutcome extends UndoResult {
  /** The files that changed on disk. */
  paths: string[];
}

/** A change's items, relative to a folder. None if the change lies elsewhere. */
function subjectsUnder(folder: string, change: FileChange): ChangeSubject[] {
  // A file that was edited through a link in another folder has no known item here, so it stands for one.
  const spellings = [
    change.subjects,
    change.resolvedSubjects ?? [],
    [{ file: change.path, path: change.path }],
  ];
  for (const subjects of spellings) {
    const inside = subjects.flatMap((subject) => {
      const file = nameIn(folder, subject.file);
      // A table may lie above the folder of its items.
      const path = nameIn(folder, subject.path) ?? (file && routeTo(folder, subject.path));
      return path ? [{ file: file ?? path, path }] : [];
    });
    if (inside.length > 0) return inside;
  }
  if (!change.exportedFrom || nameIn(folder, change.exportedFrom) === undefined) return [];
  const path = routeTo(folder, change.path);
  return [{ file: path, path }];
}

/** The record of exports only ever changes along with files. */
export const isOfExports = ({ table }: NoteChange) => table === EXPORTS;

/** What a batch changed under a folder: files, each with its items, and the notes of items and directories. */
export function partUnder(folder: string, batch: Batch) {
  const changes = new Map<FileChange, ChangeSubject[]>();
  for (const change of batch.changes) {
    const subjects = subjectsUnder(folder, change);
    if (subjects.length > 0) changes.set(change, subjects);
  }
  const isWhole = nameIn(folder, batch.folder) !== undefined;
  const items = new Set(batch.notes?.length ? itemsOf(changes.keys()) : []);
  const notes = (batch.notes ?? []).filter(
    (note) =>
      !isOfExports(note) && (isWhole || items.has(note.path) || nameIn(folder, note.path) !== undefined),
  );
  return changes.size + notes.length > 0 ? { changes, notes } : undefined;
}

export type BatchPart = NonNullable<ReturnType<typeof partUnder>>;

export const itemsOf = (changes: Iterable<FileChange>) =>
  [...changes].flatMap(({ subjects }) => subjects.map(({ file }) => file));

/** The items that notes are about, relative to a folder. Rules are about directories. */
export const itemsNoted = (folder: string, notes: NoteChange[]) =>
  notes.flatMap((note) => (note.table !== RULES && nameIn(folder, note.path)) || []);

/** Takes back the changes to files that a batch made under a folder. Nothing is touched before `make`. */
export class Revert {
  /** In the order in which they are made. */
  readonly reversals = new Map<FileChange, Reversal>();
  /** The changes that cannot be reverted now, each with the reason. */
  readonly obstacles = new Map<FileChange, unknown>();
  private readonly made = new Set<FileChange>();
  private readonly isRelocation: boolean;

  constructor(
    private readonly folder: string,
    private readonly part: BatchPart,
    private readonly context: RevertContext,
  ) {
    const changes = [...part.changes.keys()];
    this.isRelocation = changes.some(({ kind }) => kind === 'move');
    // Tables go back first: the sidecar that was made of a row must stay unless the row is back.
    for (const change of this.isRelocation ? changes.reverse() : changes) {
      try {
        this.checkRowsAreInside(change);
        const reversal = reversalOf(change, context);
        if (reversal) this.reversals.set(change, reversal);
      } catch (error) {
        this.obstacles.set(change, error);
      }
    }
    this.keepItemsWhole();
  }

  make(temporaryFor: (path: string) => string): void {
    for (const [change, reversal] of this.reversals) {
      try {
        reversal.make?.(temporaryFor(change.path));
        this.made.add(change);
      } catch (error) {
        const advice = `${describeFailure(error)} ${this.verb} again once that is put right.`;
        this.hold(change, error instanceof StaleError ? new ChangedSince() : new Error(advice));
        this.keepItemsWhole();
      }
    }
  }

  outcome(notes: NoteChange[]): UndoOutcome {
    const { folder, part, context } = this;
    const outcome: Required<Omit<UndoOutcome, 'batch' | 'title'>> = {
      restored: [],
      refused: [],
      buffers: [],
      blocked: [],
      paths: [],
      moves: [],
    };
    for (const [change, { buffer }] of this.reversals) {
      const subjects = part.changes.get(change) ?? [];
      for (const { file } of subjects) outcome.restored.push(file);
      if (buffer) {
        outcome.buffers.push(buffer);
        continue;
      }
      for (const { path } of subjects) outcome.paths.push(path);
      outcome.paths.push(...pathsOf(change).flatMap((path) => nameIn(folder, path) ?? []));
      if (change.kind !== 'move') continue;
      const home = change.subjects[0].path;
      const isBack = context.direction === 'undo';
      outcome.moves.push(isBack ? { from: change.to, to: home } : { from: home, to: change.path });
    }
    for (const file of itemsNoted(folder, notes)) outcome.restored.push(file);
    // With nothing to revert, the user is told so: going on to the next batch would undo more than was asked.
    const isIdle = this.reversals.size + this.obstacles.size + notes.length === 0;
    const already = new Error(
      `The file is already as it was ${context.direction === 'undo' ? 'before' : 'after'} that edit.`,
    );
    for (const [change, subjects] of part.changes) {
      const obstacle = isIdle ? already : this.obstacles.get(change);
      for (const subject of obstacle ? subjects : []) {
        outcome.refused.push({ ...subject, message: describeFailure(obstacle) });
        if (obstacle instanceof ChangedSince && obstacle.text !== undefined && subject === subjects[0])
          outcome.blocked.push({ ...subject, text: obstacle.text });
      }
    }
    return outcome;
  }

  private get verb(): string {
    return this.context.direction === 'undo' ? 'Undo' : 'Redo';
  }

  private hold(change: FileChange, obstacle: unknown): void {
    this.obstacles.set(change, obstacle);
    this.reversals.delete(change);
  }

  private checkRowsAreInside(change: FileChange): void {
    if (nameIn(this.folder, change.path)) return;
    const inside = this.part.changes.get(change) ?? [];
    if (inside.length === change.subjects.length || !inside[0].path.startsWith('../')) return;
    throw new Error(
      `That edit also changed rows of this table for items outside this folder. ${this.verb} it from ${dirname(change.path)}.`,
    );
  }

  /** Moved items come back whole, and with those that share a file: else a caption or a row could lose its picture. */
  private keepItemsWhole(): void {
    if (!this.isRelocation) return;
    for (let before = 0; before < this.obstacles.size; ) {
      before = this.obstacles.size;
      const held = new Map<string, unknown>();
      for (const [change, obstacle] of this.obstacles)
        for (const { file } of change.subjects) held.set(file, obstacle);
      for (const change of this.reversals.keys()) {
        const obstacle = change.subjects.map(({ file }) => held.get(file)).find(Boolean);
        if (obstacle && !this.made.has(change)) this.hold(change, new Error(describeFailure(obstacle)));
      }
    }
  }
}
