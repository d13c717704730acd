import { setImmediate } from 'node:timers/promises';
import type { Collection } from '../collection/collection';
import type { ItemFeatures, Snapshot } from '../collection/snapshot';
import type { Tuning } from './analyst/analysis-cache';
import { type IndexState, type IndexTask, nextTask } from './lifecycle';
import type { MeaningIndex } from './meanings/meaning-index';

export interface SchedulerHost {
  describe(items: { file: string; content: string }[]): Promise<ItemFeatures[]>;
  /** Absent if the cache was deleted just then. */
  snapshot(): Promise<Snapshot | undefined>;
  /** Absent for a preset that is not tuned. */
  tune?(): Promise<Tuning>;
  meanings: Pick<MeaningIndex, 'isPending' | 'cacheKey'>;
  isIndexing(): boolean;
  /** Whether someone waits for the meanings that are on their way. */
  areMeaningsAwaited(): boolean;
  isAwaited(): boolean;
  /** Called after each task. */
  changed(): void;
  failed(error: unknown): void;
}

/** Steps are short, so that a query that arrives meanwhile is answered within a frame or two. */
const PLACED_A_STEP = 128;
const LINKED_A_STEP = 1;

/** Runs the tasks that `nextTask` chooses, which bring a collection's graph and its tuning up to date. */
export class IndexScheduler {
  tuning?: Tuning;
  readonly running = new Set<IndexTask>();
  private stopped = false;
  /** The revision of the collection at which it last took a snapshot. */
  private snapshotAt = -1;
  /** Its revision and its size when it was last tuned. */
  private tunedAt?: { revision: number; items: number };

  constructor(
    private readonly collection: Collection,
    private readonly host: SchedulerHost,
  ) {}

  schedule(): void {
    if (this.stopped) return;
    const task = nextTask(this.state);
    if (!task) return;
    void this.run(task);
    this.schedule();
  }

  async place(files: Iterable<string>): Promise<void> {
    const wanted: { file: string; content: string }[] = [];
    for (const file of files) {
      const content = this.collection.entries.get(file)?.content;
      if (content && this.collection.indexed.unplaced.has(file)) wanted.push({ file, content });
      if (wanted.length === PLACED_A_STEP) break;
    }
    if (wanted.length > 0) this.collection.place(await this.host.describe(wanted));
  }

  stop(): void {
    this.stopped = true;
  }

  private get state(): IndexState {
    const { collection, tuning, host } = this;
    const { graph, drift, unplaced, outgrown } = collection.indexed;
    const hasOtherMeanings = !host.meanings.isPending && tuning?.meanings !== host.meanings.cacheKey;
    return {
      running: this.running,
      isIndexing: host.isIndexing(),
      isAwaited: host.isAwaited(),
      areMeaningsAwaited: host.areMeaningsAwaited(),
      unplaced: unplaced.size,
      unlinked: graph.pending,
      drift,
      isOutgrown: outgrown,
      isSnapshotFresh: collection.revision === this.snapshotAt,
      captions: graph.holders('terms'),
      mayTune:
        host.tune !== undefined && (hasOtherMeanings || collection.revision !== this.tunedAt?.revision),
      tuned: tuning && {
        captions: tuning.captions,
        items: this.tunedAt?.items ?? drift.of,
        hasOtherMeanings,
        isExact: () => tuning.signature === collection.signature,
      },
    };
  }

  private async run(task: IndexTask): Promise<void> {
    this.running.add(task);
    try {
      const work = task === 'place' ? this.place(this.collection.indexed.unplaced) : this[task]();
      await work;
      this.running.delete(task);
      this.schedule();
      this.host.changed();
    } catch (error) {
      if (!this.stopped) this.host.failed(error);
      this.stop();
    }
  }

  private async link(): Promise<void> {
    this.collection.graph.link(LINKED_A_STEP);
    this.collection.revision++;
    await setImmediate();
  }

  private async snapshot(): Promise<void> {
    const snapshot = await this.host.snapshot();
    if (!snapshot) return;
    this.collection.adopt(snapshot);
    this.snapshotAt = this.collection.revision;
  }

  private async tune(): Promise<void> {
    const { collection } = this;
    const tunedAt = { revision: collection.revision + 1, items: collection.indexed.drift.of };
    this.tuning = await this.host.tune?.();
    this.tunedAt = tunedAt;
    collection.revision++;
  }
}
