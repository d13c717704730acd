import { randomUUID } from 'node:crypto';
import type { UserData } from '../store/index';
import { StaleError } from './atomic-file';
import { applyChange, type Change, type Planned, pathsOf, recordOf } from './changes';
import { type Batch, History } from './history';
import { describeFailure } from './refusal';
import { revertAll, subjectsUnder, type UndoOutcome } from './revert';
import { WriteTurns } from './write-turns';

/** A change that could not be undone this often waits behind all older batches, so as not to block them. */
const TRIES_IN_TURN = 3;

/** Batches of file changes that can be taken back. It knows nothing of what the files hold. */
export class Journal {
  private readonly history: History;
  private readonly turns: WriteTurns;

  constructor(userData: UserData) {
    this.history = new History(userData);
    this.turns = new WriteTurns(userData);
  }

  /** Returns the changes that were not made, with the reasons, and the batch if any was. `folder` is a real path. */
  apply(folder: string, planned: Planned[]): { batch?: string; failures: Map<Change, string> } {
    const failures = new Map<Change, string>();
    if (planned.length === 0) return { failures };
    const changes = planned.map(recordOf);
    const batch = { id: randomUUID(), folder, changes };
    try {
      this.turns.take(
        () => {
          this.history.save(batch);
          return changes.flatMap(pathsOf);
        },
        (temporaryFor) => {
          for (const write of planned) {
            const { change } = write;
            try {
              applyChange(write, temporaryFor);
            } catch (error) {
              const stale = 'The file changed while it was being edited. Try again.';
              failures.set(change, error instanceof StaleError ? stale : describeFailure(error));
            }
          }
          if (failures.size > 0) {
            this.forget(batch, new Set(changes.filter((_, place) => failures.has(planned[place].change))));
          }
          this.history.trim();
        },
      );
    } catch (error) {
      const message = `The edit could not be recorded for undo. ${describeFailure(error)}`;
      for (const { change } of planned) failures.set(change, message);
    }
    return { batch: failures.size < planned.length ? batch.id : undefined, failures };
  }

  /** Takes back what a batch did under `folder`, a real path: the one named, or the last to touch it. */
  undo(folder: string, unsaved: Set<string>, id?: string): UndoOutcome {
    const outcome: UndoOutcome = { restored: [], refused: [], paths: [] };
    let last: { batch: Batch; changes: Change[] } | undefined;
    this.turns.take(
      () => {
        const batches = () =>
          id === undefined ? this.history.near(folder) : [this.history.get(id) ?? []].flat();
        const inTurn = id === undefined ? firstUnder(folder, batches(), TRIES_IN_TURN) : undefined;
        last = inTurn ?? firstUnder(folder, batches(), Number.POSITIVE_INFINITY);
        return last?.changes.map(({ path }) => path) ?? [];
      },
      (temporaryFor) => {
        if (!last) return;
        const settled = revertAll(
          last.changes,
          { folder, unsaved, outOfTurn: id !== undefined, temporaryFor },
          outcome,
        );
        this.forget(last.batch, settled);
        // Also makes any batch that is recorded but not yet begun record itself again.
        this.turns.clearLeftovers();
      },
    );
    return { ...outcome, restored: [...new Set(outcome.restored)], paths: [...new Set(outcome.paths)] };
  }

  /** Clears the temporary files of killed batches. One read, unless there was such a batch. */
  recover(): void {
    this.turns.clearLeftovers();
  }

  private forget(batch: Batch, changes: Set<Change>): void {
    this.history.save({ ...batch, changes: batch.changes.filter((change) => !changes.has(change)) });
  }
}

function firstUnder(folder: string, batches: Iterable<Batch>, triesBelow: number) {
  for (const batch of batches) {
    const changes = batch.changes.filter(
      (change) => (change.failedUndos ?? 0) < triesBelow && subjectsUnder(folder, change).length > 0,
    );
    if (changes.length > 0) return { batch, changes };
  }
  return undefined;
}
