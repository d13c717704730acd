import type { Changes } from '../../collection/catalogue';
import { reasonOf } from '../../collection/files';
import type { Layout } from '../../collection/layout';
import type { Sources } from '../../collection/sources';
import type { VectorCache } from '../../collection/vector-cache';
import { ExtractorPool } from './extractor-pool';

export interface Progress {
  done: number;
  total: number;
}

interface Setting {
  background?: boolean;
  layout: Layout;
  sources: Sources;
  vectors: VectorCache;
  report(changes: Changes): void;
}

/** The pictures still to be looked at. Captioned ones go first, since every suggestion rests on them. */
export class ExtractionQueue {
  readonly pool: ExtractorPool;
  private readonly captioned = new Set<string>();
  private readonly others = new Set<string>();
  private readonly running = new Map<string, Promise<void>>();
  private inPool = 0;
  private done = 0;
  private paused = true;

  constructor(private readonly setting: Setting) {
    this.pool = new ExtractorPool(
      (content) => setting.vectors.get(content) !== undefined,
      setting.background,
    );
  }

  get progress(): Progress {
    return { done: this.done, total: this.done + this.running.size + this.captioned.size + this.others.size };
  }

  add({ entries, removed }: Changes): void {
    if (this.progress.total === this.done) this.done = 0;
    for (const file of removed) this.unqueue(file);
    for (const { file, origins, shownIn } of entries) {
      this.unqueue(file);
      if (this.setting.sources.awaiting(file))
        (origins.length > 0 || shownIn ? this.captioned : this.others).add(file);
    }
    this.feed();
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.feed();
  }

  /** Looks at one picture now, also while paused. */
  rush(file: string): Promise<void> {
    return this.start(file, true);
  }

  private unqueue(file: string): void {
    this.captioned.delete(file);
    this.others.delete(file);
  }

  private feed(): void {
    for (const waiting of [this.captioned, this.others]) {
      for (const file of waiting) {
        if (this.paused || this.inPool >= this.pool.capacity) return;
        void this.start(file, false);
      }
    }
  }

  private start(file: string, urgent: boolean): Promise<void> {
    this.unqueue(file);
    const stamp = this.setting.sources.awaiting(file);
    if (!stamp) return Promise.resolve();
    const key = `${stamp} ${file}`;
    const run =
      this.running.get(key) ??
      this.extract(file, stamp, urgent).then((outcome) => {
        this.running.delete(key);
        this.done++;
        this.setting.report(this.setting.sources.settle(file, stamp, outcome));
      });
    this.running.set(key, run);
    return run;
  }

  private async extract(file: string, stamp: string, urgent: boolean) {
    const { sources, layout, vectors } = this.setting;
    const path = sources.pathOf(file);
    this.inPool++;
    try {
      const extraction = await this.pool
        .run((extractor) => extractor.extract(path, layout), urgent)
        .finally(() => {
          this.inPool--;
          this.feed();
        });
      if ('fault' in extraction) return extraction;
      await vectors.put(path, stamp, extraction.content, extraction.description);
      if (vectors.contentOf(path, stamp)) return { content: extraction.content };
      return { fault: 'It could not be added to the cache. Is the disk that holds the store full?' };
    } catch (error) {
      return { fault: reasonOf(error) };
    }
  }
}
