/** The stages of an open folder, and the background task that comes next. Nothing here has an effect. */
import { DRIFT, LARGE } from '../collection/snapshot';
import type { Status } from '../protocol/engine';
import type { EntryRows } from '../scan/packed-entries';

/** A folder goes through these in order. It may skip `checking`, and may stop at any time. */
export type Lifecycle =
  /** The indexer reads the folder. `cached` is its last scan, until the collections have that. */
  | { stage: 'scanning'; cached?: EntryRows; isLarge?: boolean }
  /** A large folder has a graph of its cached scan, which the indexer still checks against the disk. */
  | { stage: 'checking' }
  | { stage: 'open' }
  /** Failed or closed. A folder that was open still answers what needs no indexer. */
  | { stage: 'stopped'; error: Error; wasOpen: boolean };

/** `snapshot` and `tune` run in the analyst. `place` and `link` are short steps in the graph's own thread. */
export type IndexTask = 'snapshot' | 'place' | 'link' | 'tune';

export function phaseOf(
  { stage }: Lifecycle,
  { isExtracting, paused, running }: { isExtracting: boolean; paused: boolean; running: IndexTask[] },
): Status['phase'] {
  if (stage !== 'open') return stage === 'stopped' ? 'failed' : 'scanning';
  if (isExtracting) return paused ? 'paused' : 'indexing';
  if (running.includes('tune')) return 'tuning';
  return running.length > 0 ? 'linking' : 'ready';
}

/** All that the choice of a collection's next task depends on. */
export interface IndexState {
  running: ReadonlySet<IndexTask>;
  /** Whether more vectors are on their way. */
  isIndexing: boolean;
  /** Whether someone waits for the answers of a fresh build, so that rough ones are of no use. */
  isAwaited: boolean;
  /** Whether meanings are on their way, and no answer is needed before they are in. */
  areMeaningsAwaited?: boolean;
  /** The vectors that are not in the graph yet, and those in it that have no links yet. */
  unplaced: number;
  unlinked: number;
  /** How many items have `changed` since the snapshot, which is `of` so many. */
  drift: { changed: number; of: number };
  isOutgrown: boolean;
  /** Whether nothing has happened since the last snapshot. */
  isSnapshotFresh: boolean;
  captions: number;
  /** False for a preset that is not tuned, and if nothing has happened since the last tuning. */
  mayTune: boolean;
  /** What the ranker was last tuned on. `isExact` hashes every caption, so it is asked last. */
  tuned?: { captions: number; items: number; hasOtherMeanings?: boolean; isExact(): boolean };
}

/** Beyond this many vectors, a new snapshot is quicker than linking them one by one. */
const MOST_LINKED_IN_PLACE = 500;

/** A large collection's links are otherwise searched for again at each opening, at 20 ms a vector. */
const MOST_LINKED_WHILE_WAITING = 30;

/** One step may run beside one task of the analyst. */
export function nextTask(state: IndexState): IndexTask | undefined {
  const { running, isIndexing, isAwaited } = state;
  if (!running.has('snapshot') && !running.has('tune') && isSnapshotDue(state)) return 'snapshot';
  if (running.has('place') || running.has('link')) return undefined;
  const isSnapshotComing = running.has('snapshot') || isIndexing;
  if (state.unplaced > 0 && !(isAwaited && isSnapshotComing)) return 'place';
  if (state.unlinked > 0 && !isSnapshotComing) return 'link';
  return running.size === 0 && isTuningDue(state) ? 'tune' : undefined;
}

function isSnapshotDue({ drift, isIndexing, isAwaited, ...state }: IndexState): boolean {
  // What a fresh snapshot lacks has left the cache, and placing it has it extracted again.
  if (drift.changed === 0 || state.isSnapshotFresh) return false;
  // Snapshots at each tripling cost an eighth of the last one, all together.
  if (isIndexing) return !isAwaited && drift.changed > 2 * drift.of + 20;
  const waiting = state.unlinked + state.unplaced;
  if (isAwaited && (drift.of <= LARGE || waiting > MOST_LINKED_WHILE_WAITING)) return true;
  return state.isOutgrown || drift.changed > DRIFT * drift.of || waiting > MOST_LINKED_IN_PLACE;
}

function isTuningDue({
  mayTune,
  isIndexing,
  isAwaited,
  drift,
  captions,
  tuned,
  ...state
}: IndexState): boolean {
  if (!mayTune || isIndexing || state.areMeaningsAwaited || drift.of === 0) return false;
  if (!tuned) return captions > 0;
  if (tuned.hasOtherMeanings) return true;
  if (isAwaited && drift.of <= LARGE) return !tuned.isExact();
  const drifted = (now: number, then: number) => Math.abs(now - then) > DRIFT * then;
  return drifted(captions, tuned.captions) || drifted(drift.of, tuned.items);
}
