import { setImmediate } from 'node:timers/promises';
import type { Collection } from '../collection/collection';
import { DRIFT, type ItemFeatures, LARGE, type Snapshot } from '../collection/snapshot';
import type { Tuning } from './analyst/findings';

export interface Services {
  describe(items: { file: string; content: string }[]): Promise<ItemFeatures[]>;
  /** Absent if the cache was deleted just then. */
  snapshot(): Promise<Snapshot | undefined>;
  tune(): Promise<Tuning>;
  /** Whether more pictures are on their way. */
  indexing(): boolean;
  /** Whether someone waits for the answers of a fresh build, so that rough ones are of no use. */
  isAwaited(): boolean;
  /** Called after each step, and with the error if the work cannot go on. */
  stepped(error?: unknown): void;
}

/** Steps are short, so that a query that arrives meanwhile is answered within a frame or two. */
const PLACED_A_STEP = 128;
const LINKED_A_STEP = 1;

/** Beyond this many vectors, a new snapshot is quicker than linking them one by one. */
const MOST_LINKED_IN_PLACE = 500;

/** A large collection's links are otherwise searched for again at each opening, at 20 ms a vector. */
const MOST_LINKED_WHILE_WAITING = 30;

/** Brings a collection's graph and its tuning up to date, a little at a time. */
export class IndexScheduler {
  tuning?: Tuning;
  /** What the analyst is doing. */
  analysing?: 'linking' | 'tuning';
  private stepping = false;
  private stopped = false;
  /** The revisions of the collection at which it was last tuned, and last took a snapshot. */
  private tunedAt = -1;
  private snapshotAt = -1;
  private tunedPictures?: number;

  constructor(
    private readonly collection: Collection,
    private readonly services: Services,
  ) {}

  get busy(): boolean {
    return this.stepping || this.analysing !== undefined;
  }

  nudge(): void {
    if (this.stopped) return;
    if (!this.analysing && this.snapshotIsDue()) this.analyse('linking', this.relink());
    const step = this.stepping ? undefined : this.nextStep();
    if (step) {
      this.stepping = true;
      void this.followUp(step, () => {
        this.stepping = false;
      });
    }
    if (!this.busy && this.tuningIsDue()) this.analyse('tuning', this.retune());
  }

  async place(files: Iterable<string>): Promise<void> {
    const wanted: { file: string; content: string }[] = [];
    for (const file of files) {
      const content = this.collection.entries.get(file)?.content;
      if (content && this.collection.placement.unplaced.has(file)) wanted.push({ file, content });
      if (wanted.length === PLACED_A_STEP) break;
    }
    if (wanted.length > 0) this.collection.place(await this.services.describe(wanted));
  }

  stop(): void {
    this.stopped = true;
  }

  private async relink(): Promise<void> {
    const snapshot = await this.services.snapshot();
    if (!snapshot) return;
    this.collection.adopt(snapshot);
    this.snapshotAt = this.collection.revision;
  }

  private async retune(): Promise<void> {
    const { collection } = this;
    const before = collection.revision;
    this.tunedPictures = collection.drift.of;
    this.tuning = await this.services.tune();
    this.tunedAt = before + 1;
    collection.revision++;
  }

  private nextStep(): Promise<void> | undefined {
    const { unplaced, graph } = this.collection.placement;
    const unseen = this.services.isAwaited() && (this.analysing === 'linking' || this.services.indexing());
    if (unplaced.size > 0 && !unseen) return this.place(unplaced);
    if (graph.pending === 0 || this.analysing === 'linking' || this.services.indexing()) return undefined;
    graph.link(LINKED_A_STEP);
    this.collection.revision++;
    return setImmediate();
  }

  private snapshotIsDue(): boolean {
    const { revision, placement } = this.collection;
    const { drift, graph, outgrown, unplaced } = placement;
    // What a fresh snapshot lacks has left the cache, and placing it has it extracted again.
    if (drift.changed === 0 || revision === this.snapshotAt) return false;
    // Snapshots at each tripling cost an eighth of the last one, all together.
    if (this.services.indexing()) return !this.services.isAwaited() && drift.changed > 2 * drift.of + 20;
    const unlinked = graph.pending + unplaced.size;
    if (this.services.isAwaited() && (drift.of <= LARGE || unlinked > MOST_LINKED_WHILE_WAITING)) return true;
    return outgrown || drift.changed > DRIFT * drift.of || unlinked > MOST_LINKED_IN_PLACE;
  }

  private tuningIsDue(): boolean {
    const { collection, tuning } = this;
    const captions = collection.graph.holders('terms');
    if (collection.layout.features === 'paper' || this.services.indexing()) return false;
    if (collection.revision === this.tunedAt || collection.drift.of === 0 || (captions === 0 && !tuning))
      return false;
    if (this.services.isAwaited() && collection.drift.of <= LARGE)
      return tuning?.signature !== collection.signature;
    const pictures = this.tunedPictures ?? collection.drift.of;
    const drifted = (now: number, then: number) => Math.abs(now - then) > DRIFT * then;
    return !tuning || drifted(captions, tuning.captions) || drifted(collection.drift.of, pictures);
  }

  private analyse(task: 'linking' | 'tuning', work: Promise<void>): void {
    this.analysing = task;
    void this.followUp(work, () => {
      this.analysing = undefined;
    });
  }

  private async followUp(work: Promise<void>, release: () => void): Promise<void> {
    try {
      await work.finally(release);
      this.nudge();
      this.services.stepped();
    } catch (error) {
      if (!this.stopped) this.services.stepped(error);
      this.stop();
    }
  }
}
