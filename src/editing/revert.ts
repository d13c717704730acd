import { dirname } from 'node:path';
import { nameIn, routeTo } from '../collection/paths';
import { StaleError } from './atomic-file';
import { type Change, pathsOf, revertChange, type Subject } from './changes';
import { obstacleToReturn } from './move-file';
import { describeFailure, type Refusal } from './refusal';

export interface UndoOutcome {
  /** Items. */
  restored: string[];
  refused: Refusal[];
  /** The files that changed on disk. */
  paths: string[];
  /** The files that were moved back, absolute. */
  moves?: { from: string; to: string }[];
}

/** A change's items, relative to a folder. None if the change lies elsewhere. */
export function subjectsUnder(folder: string, change: Change): Subject[] {
  // Last, a file that was edited through a link in another folder: we know no item here, so it stands for one.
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

interface Undoing {
  folder: string;
  /** Real paths. */
  unsaved: Set<string>;
  /** The batch was named, so a file that has changed may come right when a later batch is undone. */
  outOfTurn: boolean;
  temporaryFor(path: string): string;
}

/** Why a change has to stay in the history for now. */
function obstacleTo(change: Change, { folder, unsaved }: Undoing): string | undefined {
  if (pathsOf(change).some((path) => unsaved.has(path)))
    return 'The file has unsaved changes. Save or revert it, and undo again.';
  const hindrance = change.kind === 'move' && obstacleToReturn(change);
  if (hindrance) return hindrance;
  if (nameIn(folder, change.path)) return undefined;
  const inside = subjectsUnder(folder, change);
  if (inside.length === change.subjects.length || !inside[0].path.startsWith('../')) return undefined;
  return `That edit also changed rows of this table for items outside this folder. Undo it from ${dirname(change.path)}.`;
}

/** Moved items come back whole, and with those that share a file: else a caption or a row could lose its picture. */
function spreadAmongItems(obstacles: Map<Change, string | undefined>): void {
  const held = new Map<string, string>();
  for (let before = -1; before < held.size; ) {
    before = held.size;
    for (const [change, own] of obstacles) {
      const obstacle = own ?? change.subjects.map(({ file }) => held.get(file)).find(Boolean);
      obstacles.set(change, obstacle);
      if (obstacle) for (const { file } of change.subjects) held.set(file, obstacle);
    }
  }
}

/** Adds what happened to `outcome`, and returns the changes that there is no use in trying again. */
export function revertAll(changes: Change[], undoing: Undoing, outcome: UndoOutcome): Set<Change> {
  const { folder, outOfTurn, temporaryFor } = undoing;
  const settled = new Set(changes);
  const refuse = (change: Change, message: string) => {
    for (const subject of subjectsUnder(folder, change)) outcome.refused.push({ ...subject, message });
  };
  const obstacles = new Map(changes.map((change) => [change, obstacleTo(change, undoing)]));
  const isRelocation = changes.some(({ kind }) => kind === 'move');
  if (isRelocation) spreadAmongItems(obstacles);
  const unrestored = new Set<string>();
  // Tables go back first: the sidecar that was made of a row must stay unless the row is back.
  for (const change of isRelocation ? changes.toReversed() : changes) {
    const isMade = isRelocation && change.kind === 'write' && !change.before;
    if (isMade && change.subjects.some(({ file }) => unrestored.has(file))) {
      refuse(change, `Its caption is kept in ${change.path}.`);
      continue;
    }
    const obstacle = obstacles.get(change);
    if (obstacle) {
      if (isRelocation) change.failedUndos = (change.failedUndos ?? 0) + 1;
      refuse(change, obstacle);
      settled.delete(change);
      continue;
    }
    try {
      if (!revertChange(change, temporaryFor(change.path))) continue;
      if (change.kind === 'move') {
        outcome.moves ??= [];
        outcome.moves.push({ from: change.to, to: change.subjects[0].path });
        outcome.paths.push(...[nameIn(folder, change.to) ?? []].flat());
      }
      for (const { file, path } of subjectsUnder(folder, change)) {
        outcome.restored.push(file);
        outcome.paths.push(path, nameIn(folder, change.path) ?? path);
      }
    } catch (error) {
      for (const { file } of change.subjects) unrestored.add(file);
      if (error instanceof StaleError) {
        refuse(change, 'The file has changed since that edit, so it was left as it is.');
        if (outOfTurn) settled.delete(change);
      } else {
        refuse(change, `${describeFailure(error)} Undo again once that is put right.`);
        change.failedUndos = (change.failedUndos ?? 0) + 1;
        settled.delete(change);
      }
    }
  }
  // Going on to an older batch would take back more than was asked, and silence would read as no history.
  if (outcome.restored.length + outcome.refused.length === 0) {
    for (const change of changes) refuse(change, 'The file is already as it was before that edit.');
  }
  return settled;
}
