import type { MeaningCode, MeaningTable } from '../../collection/meaning-table';

export interface MeaningQueueHost {
  cached(keys: string[]): Promise<(MeaningCode | undefined)[]>;
  /** Absent if its file has changed or gone. */
  compute(key: string, urgent: boolean): Promise<MeaningCode | undefined>;
  /** Whether the model may run for what nobody is waiting for. The cache is read in any case. */
  mayCompute(): boolean;
  /** The table has grown, or the queue has run empty. */
  changed(): void;
  failed(error: Error): void;
}

/** A reply of this many holds up the graph's thread for a few milliseconds. */
const READ_AT_ONCE = 1000;
/** Each addition to the table has the answers computed again, so those from the background come in batches. */
const BATCH_MILLISECONDS = 2000;

/** Fills a table with the meanings that are wanted: from the cache, or else from the model. */
export class MeaningQueue {
  private done = 0;
  private readonly unread = new Set<string>();
  private readonly missing = new Set<string>();
  /** The keys of `unread` and `missing` that go before the others. */
  private readonly first = new Set<string>();
  private readonly running = new Map<string, Promise<void>>();
  private readonly arrived = new Map<string, MeaningCode>();
  private isReading = false;
  private timer?: NodeJS.Timeout;
  /** How many calls of `fetch` are under way. */
  private fetching = 0;

  constructor(
    private readonly table: MeaningTable,
    /** How many are computed at a time. */
    private readonly lanes: number,
    private readonly host: MeaningQueueHost,
  ) {}

  /** Of those that were not in the cache. */
  get progress(): { done: number; total: number } {
    return { done: this.done, total: this.done + this.missing.size + this.running.size };
  }

  /** Whether more will arrive even if the model may not run in the background. */
  get isWorking(): boolean {
    return this.isReading || this.fetching + this.unread.size + this.running.size > 0;
  }

  get isPending(): boolean {
    return this.isWorking || this.missing.size > 0;
  }

  /** Work begins with the next `feed`. */
  want(key: string, first = false): void {
    if (this.has(key)) return;
    if (!this.isPending) this.done = 0;
    if (!this.missing.has(key)) this.unread.add(key);
    if (first) this.first.add(key);
  }

  /** Resolves once the table has those that can be had. They go ahead of all others, also while paused. */
  async fetch(keys: string[], signal?: AbortSignal): Promise<void> {
    const lacking = keys.filter((key) => !this.table.has(key));
    if (lacking.length === 0) return;
    this.fetching++;
    try {
      const missing = (await this.read(lacking)).values();
      const lane = async () => {
        for (const key of missing) if (!signal?.aborted) await this.compute(key, true);
      };
      await Promise.all(Array.from({ length: this.lanes }, lane));
    } finally {
      this.fetching--;
      this.flush();
    }
    signal?.throwIfAborted();
  }

  feed(): void {
    if (this.unread.size > 0) return void this.readUnread();
    if (this.isReading || !this.host.mayCompute()) return;
    for (const waiting of [this.first, this.missing]) {
      for (const key of waiting) {
        if (this.running.size >= this.lanes) return;
        void this.compute(key, false);
      }
    }
  }

  /** Drops what has not begun. */
  clear(): void {
    for (const keys of [this.unread, this.missing, this.first]) keys.clear();
  }

  private has(key: string): boolean {
    return this.table.has(key) || this.arrived.has(key);
  }

  private async readUnread(): Promise<void> {
    if (this.isReading) return;
    this.isReading = true;
    while (this.unread.size > 0) {
      const keys: string[] = [];
      for (const key of this.unread) if (keys.push(key) === READ_AT_ONCE) break;
      for (const key of await this.read(keys)) if (this.unread.delete(key)) this.missing.add(key);
      this.flushSoon();
    }
    this.isReading = false;
    this.feed();
    this.flush();
  }

  /** Gives the keys that are not in the cache. */
  private async read(keys: string[]): Promise<string[]> {
    const codes = await this.host.cached(keys).catch((error) => this.host.failed(error));
    if (!codes) return [];
    return keys.filter((key, index) => {
      const code = codes[index];
      if (code) this.take(key, code);
      return !code;
    });
  }

  private compute(key: string, urgent: boolean): Promise<void> | undefined {
    this.take(key);
    if (this.has(key) || this.running.has(key)) return this.running.get(key);
    const work = this.host
      .compute(key, urgent)
      .then((code) => this.take(key, code), this.host.failed)
      .then(() => {
        this.running.delete(key);
        this.done++;
        this.feed();
        if (this.running.size === 0) this.flush();
        else this.flushSoon();
      });
    this.running.set(key, work);
    return work;
  }

  private take(key: string, code?: MeaningCode): void {
    for (const keys of [this.unread, this.missing, this.first]) keys.delete(key);
    if (code) this.arrived.set(key, code);
  }

  private flushSoon(): void {
    this.timer ??= setTimeout(() => this.flush(), BATCH_MILLISECONDS).unref();
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const [key, code] of this.arrived) this.table.add(key, code);
    this.arrived.clear();
    this.host.changed();
  }
}
