import { statSync } from 'node:fs';
import type { EntryChanges } from '../../captions/entry';
import type { VectorCache } from '../../collection/vector-cache';
import { findFfmpeg } from '../../features/ffmpeg/find';
import type { Problem } from '../../protocol/engine';
import { isPreviewKey, mediumOf } from '../../protocol/file-kinds';
import { sendAbortable } from '../../protocol/transport';
import type { Catalogues } from '../../scan/catalogues';
import { reasonOf, sizeIn, stampOf } from '../../scan/files';
import type { Gpu } from '../gpu/gpu';
import { ExtractorPool } from './extractor-pool';
import type { Extraction, ExtractionTools } from './extractor-process';
import type { NotedRaws } from './noted-raws';

const CHECK_MILLISECONDS = 2000;

/** The items that cannot be looked at without ffmpeg. They are handed back when it is installed or replaced. */
class FfmpegWait {
  private readonly files = new Set<string>();
  private timer?: NodeJS.Timeout;
  private seen?: string;

  constructor(
    private readonly named: string | undefined,
    private readonly retry: (files: string[]) => void,
  ) {}

  get size(): number {
    return this.files.size;
  }

  has(file: string): boolean {
    return this.files.has(file);
  }

  add(file: string): void {
    this.files.add(file);
    this.timer ??= setInterval(() => this.check(), CHECK_MILLISECONDS).unref();
  }

  delete(file: string): void {
    this.files.delete(file);
  }

  private check(): void {
    const path = findFfmpeg(this.named);
    const stats = path && statSync(path, { throwIfNoEntry: false });
    const found = stats && `${path} ${stampOf(stats)}`;
    if (found && found !== this.seen) this.retry([...this.files]);
    this.seen = found;
    if (this.files.size > 0) return;
    clearInterval(this.timer);
    this.timer = undefined;
  }
}

export interface Progress {
  done: number;
  total: number;
  needFfmpeg: number;
}

/** What gives items their vectors. */
export interface Queue {
  readonly pool: ExtractorPool;
  readonly progress: Progress;
  /** Those that are in no item's entry. */
  readonly problems?: Problem[];
  add(changes: EntryChanges): void;
  setPaused(paused: boolean): void;
  rush(file: string): Promise<void>;
}

export interface ExtractionContext {
  background?: boolean;
  /** Leaves an item with no caption until it is rushed. */
  lazyIndexing?: boolean;
  tools: ExtractionTools;
  sources: Catalogues;
  vectors: VectorCache;
  noted: NotedRaws;
  gpu?: Gpu;
  report(changes?: EntryChanges): void;
}

/** Small sounds go to a process many at a time, so that they can share a run of ffmpeg. */
const SMALL_SOUND = { bytes: 2 ** 20, weight: 1 / 32 };

/** The items still to be extracted. Captioned ones go first, since every suggestion rests on them. */
export class ExtractionQueue implements Queue {
  readonly pool: ExtractorPool;
  private readonly captioned = new Set<string>();
  private readonly others = new Set<string>();
  private readonly running = new Map<
    string,
    { stamp: string; stale: AbortController; done: Promise<void> }
  >();
  private readonly lacking: FfmpegWait;
  private inPool = 0;
  private done = 0;
  private paused = true;

  constructor(private readonly setting: ExtractionContext) {
    this.pool = new ExtractorPool(
      (content) => setting.vectors.get(content) !== undefined,
      setting.background,
      undefined,
      setting.gpu,
    );
    this.lacking = new FfmpegWait(setting.tools.ffmpeg, (files) => {
      const changes = { entries: files.flatMap((file) => setting.sources.entry(file) ?? []), removed: [] };
      this.add(changes);
      setting.report(changes);
    });
  }

  get progress(): Progress {
    const total = this.done + this.running.size + this.captioned.size + this.others.size;
    return { done: this.done, total, needFfmpeg: this.lacking.size };
  }

  add({ entries, removed }: EntryChanges): void {
    if (this.progress.total === this.done) this.done = 0;
    for (const [file, { stamp, stale }] of this.running) {
      if (this.setting.sources.awaiting(file) === stamp) continue;
      // The file has changed or gone since its extraction began.
      stale.abort();
      this.running.delete(file);
    }
    for (const file of removed) this.unqueue(file);
    for (const { file, origins, shownIn } of entries) {
      this.unqueue(file);
      if (!this.setting.sources.awaiting(file)) continue;
      if (origins.length > 0 || shownIn) this.captioned.add(file);
      else if (!this.setting.lazyIndexing) this.others.add(file);
    }
    this.feed();
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.feed();
  }

  /** Extracts one item now, also while paused. */
  async rush(file: string): Promise<void> {
    if (!this.lacking.has(file)) await this.start(file, true);
  }

  private unqueue(file: string): void {
    this.captioned.delete(file);
    this.others.delete(file);
    this.lacking.delete(file);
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
    const underWay = this.running.get(file);
    if (underWay?.stamp === stamp) return underWay.done;
    underWay?.stale.abort();
    const stale = new AbortController();
    const done = this.extract(file, stamp, urgent, stale.signal).then((outcome) => {
      if (stale.signal.aborted) return;
      this.running.delete(file);
      this.done++;
      const { sources, report } = this.setting;
      if (!('needsFfmpeg' in outcome)) return report(sources.settle(file, stamp, outcome));
      if (sources.awaiting(file) === stamp) this.lacking.add(file);
      report();
    });
    this.running.set(file, { stamp, stale, done });
    return done;
  }

  private async extract(
    file: string,
    stamp: string,
    urgent: boolean,
    signal: AbortSignal,
  ): Promise<Extraction> {
    const { sources, tools, vectors, noted } = this.setting;
    const path = sources.pathOf(file);
    const medium = mediumOf(file);
    const weight = medium === 'sound' && sizeIn(stamp) <= SMALL_SOUND.bytes ? SMALL_SOUND.weight : 1;
    // A sound or clip may be decoded by a program of its own, so two in a process would take two cores.
    const load = ['sound', 'clip'].includes(medium) ? this.pool.share * weight : 1;
    this.inPool += load;
    try {
      const extraction = await this.pool
        .run(
          async ({ extract, abort, digestOf }) => {
            const seen = await sendAbortable(signal, (id) => extract(path, tools, urgent, id), abort);
            if ('fault' in seen || !isPreviewKey(seen.content) || !noted.mayInclude(path, stamp)) return seen;
            const digest = await digestOf(path);
            return noted.recognise(digest, stamp)
              ? { content: digest, description: seen.description ?? vectors.get(seen.content) }
              : seen;
          },
          urgent,
          weight,
        )
        .finally(() => {
          this.inPool -= load;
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
