import { setImmediate } from 'node:timers/promises';
import type { Collection } from '../collection/collection';
import type { Described, Snapshot } from '../collection/snapshot';

interface Sources {
  describe(items: { file: string; content: string }[]): Promise<Described[]>;
  snapshot(): Promise<Snapshot>;
  /** Whether more pictures are on their way. */
  indexing(): boolean;
  /** Called after each step, and with the error if the work cannot go on. */
  stepped(error?: unknown): void;
}

/** Steps are short, so that a query that arrives meanwhile is answered within a frame or two. */
const PLACED_A_STEP = 256;
const LINKED_A_STEP = 2;

/** Beyond this many vectors, a new snapshot is quicker than linking them one by one. */
const MOST_LINKED_IN_PLACE = 500;

/** Brings the graph up to date with the collection's pictures, a little at a time. */
export class Upkeep {
  private running?: Promise<void>;
  private snapshotting?: Promise<void>;
  private stopped = false;
  /** While above zero, answers must be those of a fresh build, and nobody is looking at rough ones. */
  exacting = 0;

  constructor(
    private readonly collection: Collection,
    private readonly sources: Sources,
  ) {}

  get busy(): boolean {
    return Boolean(this.running ?? this.snapshotting);
  }

  nudge(): void {
    if (this.stopped) return;
    if (!this.snapshotting && this.snapshotIsDue()) {
      const adopted = this.sources.snapshot().then((snapshot) => this.collection.adopt(snapshot));
      this.snapshotting = this.followUp(adopted, () => {
        this.snapshotting = undefined;
      });
    }
    const step = this.running ? undefined : this.nextStep();
    if (step) {
      this.running = this.followUp(step, () => {
        this.running = undefined;
      });
    }
  }

  async place(files: Iterable<string>): Promise<void> {
    const wanted: { file: string; content: string }[] = [];
    for (const file of files) {
      const content = this.collection.entries.get(file)?.content;
      if (content && this.collection.unplaced.has(file)) wanted.push({ file, content });
      if (wanted.length === PLACED_A_STEP) break;
    }
    if (wanted.length === 0) return;
    for (const described of await this.sources.describe(wanted)) this.collection.place(described);
  }

  stop(): void {
    this.stopped = true;
  }

  private nextStep(): Promise<void> | undefined {
    const { unplaced, graph } = this.collection;
    if (unplaced.size > 0) return this.place(unplaced);
    if (graph.pending === 0 || this.snapshotting || this.sources.indexing()) return undefined;
    graph.link(LINKED_A_STEP);
    this.collection.revision++;
    return setImmediate();
  }

  private snapshotIsDue(): boolean {
    const { changed, of } = this.collection.drift;
    if (changed === 0) return false;
    // Snapshots at each tripling cost an eighth of the last one, all together.
    if (this.sources.indexing()) return this.exacting === 0 && changed > 2 * of + 20;
    return this.exacting > 0 || changed > of / 10 || this.collection.graph.pending > MOST_LINKED_IN_PLACE;
  }

  private async followUp(work: Promise<void>, release: () => void): Promise<void> {
    try {
      await work.finally(release);
      this.nudge();
      this.sources.stepped();
    } catch (error) {
      if (!this.stopped) this.sources.stepped(error);
      this.stop();
    }
  }
}
