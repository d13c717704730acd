import { EventEmitter, once } from 'node:events';
import { stat } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { checkEncoding } from '../captions/index';
import { Collection } from '../collection/collection';
import type { EngineEvents, EngineOptions, Problem, Status } from '../protocol/engine';
import type { Analyst, Study } from './analyst-process';
import { type Child, type Remote, startChild } from './child';
import type { Report } from './indexer';
import type { IndexerProcess } from './indexer-process';
import { layoutFor } from './presets';
import { Upkeep } from './upkeep';

const ANNOUNCE_MILLISECONDS = 150;

/** One open collection: its processes, the graph that they feed, and how far along all that is. */
export class Session {
  readonly collection: Collection;
  readonly upkeep: Upkeep;
  /** Resolves once the captions are known. Rejects if the folder cannot be opened. */
  readonly scanned: Promise<void>;
  private readonly process: Child<IndexerProcess>;
  private readonly analysts = new Set<Child<Analyst>>();
  private readonly steps = new EventEmitter().setMaxListeners(0);
  private readonly troubles = new Map<string, Problem[]>();
  private latest: Omit<Report, 'entries' | 'removed'> = { done: 0, total: 0, unreadable: [] };
  private announced: { revision: number; status?: Status; problems: Problem[] } = {
    revision: 0,
    problems: [],
  };
  private timer?: NodeJS.Timeout;
  private scanning = true;
  private paused = false;
  private closed = false;
  private failure?: Error;

  constructor(
    readonly options: EngineOptions,
    private readonly events: Partial<EngineEvents>,
  ) {
    this.collection = new Collection(layoutFor(options));
    this.process = startChild<IndexerProcess>('indexer', { report: (report: Report) => this.takeIn(report) });
    void this.process.ended.then((error) => this.stepped(error));
    this.upkeep = new Upkeep(this.collection, {
      describe: (items) => this.indexer.describe(items),
      snapshot: () => this.analyse((analyst, study) => analyst.snapshot(study)),
      indexing: () => this.scanning || (!this.paused && this.latest.done < this.latest.total),
      stepped: (error) => this.stepped(error),
    });
    this.scanned = this.scan();
    this.scanned.catch((error) => this.stepped(error));
  }

  get indexer(): Remote<IndexerProcess> {
    return this.process.call;
  }

  get status(): Status {
    const { entries, captioned, vocabulary, layout } = this.collection;
    const { done, total } = this.latest;
    const counts = { done, total, items: entries.size, captioned, terms: vocabulary.size };
    return { phase: this.phase, ...counts, features: layout.features, message: this.failure?.message };
  }

  get problems(): Problem[] {
    const problems = [...this.latest.unreadable, ...[...this.troubles.values()].flat()];
    return problems.sort((a, b) => (a.file < b.file ? -1 : a.file > b.file ? 1 : 0));
  }

  async settled(): Promise<Status> {
    this.upkeep.exacting++;
    try {
      await this.scanned;
      this.upkeep.nudge();
      while (!this.failure && (this.phase === 'indexing' || this.upkeep.busy)) await once(this.steps, 'step');
      if (this.failure) throw this.failure;
      return this.status;
    } finally {
      this.upkeep.exacting--;
    }
  }

  async setPaused(paused: boolean): Promise<void> {
    this.paused = paused;
    if (this.scanning) return;
    await this.indexer.setPaused(paused);
    this.upkeep.nudge();
    this.stepped();
  }

  /** Runs long work in a process of its own, which ends with it and so gives back its memory. */
  async analyse<Result>(work: (analyst: Remote<Analyst>, study: Study) => Promise<Result>): Promise<Result> {
    const analyst = startChild<Analyst>('analyst', {}, this.options.background);
    this.analysts.add(analyst);
    try {
      const { layout } = this.collection;
      return await work(analyst.call, { options: this.options, layout, entries: this.collection.sorted() });
    } finally {
      this.analysts.delete(analyst);
      void analyst.kill();
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    this.upkeep.stop();
    this.stepped(new Error('The collection is closed.'));
    await Promise.allSettled([this.indexer.close(), ...[...this.analysts].map((analyst) => analyst.kill())]);
    await this.process.kill();
  }

  private get phase(): Status['phase'] {
    if (this.failure) return 'failed';
    if (this.scanning) return 'scanning';
    if (this.latest.done < this.latest.total) return this.paused ? 'paused' : 'indexing';
    return this.upkeep.busy ? 'linking' : 'ready';
  }

  private async scan(): Promise<void> {
    const { folder, encoding } = this.options;
    if (encoding) checkEncoding(encoding);
    const stats = await stat(folder).catch(() => undefined);
    if (!stats?.isDirectory())
      throw new Error(stats ? `${folder} is not a folder.` : `There is no folder ${folder}.`);
    await this.indexer.open(this.options, this.collection.layout);
    const snapshot = await this.indexer.scan();
    if (snapshot) this.collection.adopt(snapshot);
    this.scanning = false;
    await this.setPaused(this.paused);
  }

  private takeIn({ entries, removed, ...latest }: Report): void {
    this.latest = latest;
    if (entries.length + removed.length > 0) this.collection.update({ entries, removed });
    for (const file of removed) this.troubles.delete(file);
    for (const { file, problems } of entries) {
      if (problems.length === 0) this.troubles.delete(file);
      else
        this.troubles.set(
          file,
          problems.map((problem) => ({ file, ...problem })),
        );
    }
    if (!this.scanning) this.upkeep.nudge();
    this.stepped();
  }

  private stepped(error?: unknown): void {
    if (error) this.failure ??= error instanceof Error ? error : new Error(String(error));
    this.steps.emit('step');
    if (!this.closed) this.timer ??= setTimeout(() => this.announce(), ANNOUNCE_MILLISECONDS);
  }

  private announce(): void {
    this.timer = undefined;
    const before = this.announced;
    const { status, problems } = this;
    this.announced = { revision: this.collection.revision, status, problems };
    if (!isDeepStrictEqual(status, before.status)) this.events.status?.(status);
    if (!isDeepStrictEqual(problems, before.problems)) this.events.problems?.(problems);
    if (this.collection.revision !== before.revision) this.events.changed?.();
  }
}
