import { dirname } from 'node:path';
import type { Problem } from '../../protocol/engine';
import { makeDirectory } from '../../store/make-directory';
import { describeFailure } from '../files/failures';
import type { Action, Journal } from '../history/journal';
import { planMoves, type Relocation } from './plan-moves';

/** Moves items as one batch, each wholly or not at all: after any failure, the rest are planned afresh. */
export function relocate(
  journal: Journal,
  files: string[],
  look: () => Parameters<typeof planMoves>[1],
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
