import type { EntryChanges } from '../../captions/entry';
import type { Features } from '../../features/kinds';
import type { Problem } from '../../protocol/engine';
import type { ExtractionContext, Progress, Queue } from '../indexer/extraction-queue';
import { ExtractorPool } from '../indexer/extractor-pool';
import { type Imported, ImportPass, whyMissing } from './import-pass';
import { stampAt } from './shards';

/** Shards are often on a network drive, where no watcher works. */
const POLL_MILLISECONDS = 5000;
const NOTHING: EntryChanges = { entries: [], removed: [] };

/** Gives items their vectors from shards, in a pass over all whenever an item or a shard has changed. */
export class ImportQueue implements Queue {
  /** The pool serves thumbnails and the audit, and extracts no features. */
  readonly pool: ExtractorPool;
  private readonly borrowed = new Set<string>();
  private finished?: ImportPass;
  private current?: { pass: ImportPass; ended: Promise<void> };
  private due = true;
  private paused = true;
  private shardStamp?: string;

  constructor(
    private readonly context: ExtractionContext,
    private readonly imported: Imported,
  ) {
    this.pool = new ExtractorPool(() => false, context.background);
    setInterval(() => this.poll(), POLL_MILLISECONDS).unref();
  }

  get progress(): Progress {
    const { done = 0, total = 0 } = this.current?.pass ?? {};
    return { done, total: total + Number(this.due), needFfmpeg: 0 };
  }

  get problems(): Problem[] {
    return this.finished?.problems ?? [];
  }

  add({ entries, removed }: EntryChanges): void {
    const { sources } = this.context;
    for (const file of removed) this.borrowed.delete(file);
    for (const { file } of entries) if (!sources.own.entries.has(file)) this.borrowed.add(file);
    const isNew = (file: string) => sources.awaiting(file) && !this.finished?.missing.has(file);
    this.due ||= removed.length > 0 || entries.some(({ file }) => isNew(file));
    this.feed();
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.feed();
  }

  /** A name is matched only once all names are read, so no item can jump the queue. */
  async rush(): Promise<void> {}

  /** Rejects with the reason why a file has no vector. */
  async describe(file: string): Promise<Features> {
    const { sources, vectors } = this.context;
    while (this.current && sources.awaiting(file)) await this.current.ended;
    const content = sources.entry(file)?.content;
    const description = content && vectors.get(content);
    if (description) return description;
    const missing = this.finished?.missing.get(file);
    const reason = missing ? whyMissing(missing) : 'only the items that the shards list have one';
    throw new Error(`${file} has no imported vector: ${reason}. Our own cannot be compared with those.`);
  }

  private poll(): void {
    if (this.paused || this.current || stampAt(this.imported.path) === this.shardStamp) return;
    this.due = true;
    this.feed();
    this.context.report(NOTHING);
  }

  private feed(): void {
    if (this.paused || this.current || !this.due) return;
    const { sources, report } = this.context;
    this.due = false;
    this.shardStamp = stampAt(this.imported.path);
    const pass = new ImportPass(this.context, this.imported);
    const ended = pass.run(new Set([...sources.own.entries.keys(), ...this.borrowed])).then(() => {
      this.finished = pass;
      this.current = undefined;
      this.feed();
      report(NOTHING);
    });
    this.current = { pass, ended };
  }
}
