import { randomUUID } from 'node:crypto';
import type { UserData } from '../store/index';
import { StaleError } from './atomic-file';
import { applyChange, type Change } from './changes';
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

  /** Returns the changes that were not made, with the reasons. `folder` is a real path. */
  apply(folder: string, changes: Change[]): Map<Change, string> {
    const failures = new Map<Change, string>();
    if (changes.length === 0) return failures;
    const batch = { id: randomUUID(), folder, changes };
    try {
      this.turns.take(
        () => {
          this.history.save(batch);
          return changes.map(({ path }) => path);
        },
        (temporaryFor) => {
          for (const change of changes) {
            try {
              applyChange(change, temporaryFor(change.path));
            } catch (error) {
              const stale = 'The file changed while it was being edited. Try again.';
              failures.set(change, error instanceof StaleError ? stale : describeFailure(error));
            }
          }
          if (failures.size > 0) this.forget(batch, new Set(failures.keys()));
          this.history.trim();
        },
      );
    } catch (error) {
      const message = `The edit could not be recorded for undo. ${describeFailure(error)}`;
      for (const change of changes) failures.set(change, message);
    }
    return failures;
  }

  /** Takes back what the last batch to touch `folder`, a real path, did under it. */
  undo(folder: string): UndoOutcome {
    const outcome: UndoOutcome = { restored: [], refused: [], paths: [] };
    let last: { batch: Batch; changes: Change[] } | undefined;
    this.turns.take(
      () => {
        last = this.lastUnder(folder, TRIES_IN_TURN) ?? this.lastUnder(folder, Number.POSITIVE_INFINITY);
        return last?.changes.map(({ path }) => path) ?? [];
      },
      (temporaryFor) => {
        if (!last) return;
        const settled = revertAll(folder, last.changes, temporaryFor, outcome);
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

  private lastUnder(folder: string, triesBelow: number) {
    for (const batch of this.history.near(folder)) {
      const changes = batch.changes.filter(
        (change) => (change.failedUndos ?? 0) < triesBelow && subjectsUnder(folder, change).length > 0,
      );
      if (changes.length > 0) return { batch, changes };
    }
    return undefined;
  }

  private forget(batch: Batch, changes: Set<Change>): void {
    this.history.save({ ...batch, changes: batch.changes.filter((change) => !changes.has(change)) });
  }
}
