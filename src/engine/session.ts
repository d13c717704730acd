import { EventEmitter, once } from 'node:events';
import { stat } from 'node:fs/promises';
import { byFile } from '../captions/entry';
import { type CaptionStyle, checkEncoding } from '../captions/index';
import type { FeatureConfig } from '../collection/feature-config';
import { LARGE } from '../collection/snapshot';
import type { EngineEvents, EngineOptions, ModelLack, Problem, Status } from '../protocol/engine';
import type { Medium } from '../protocol/media';
import { parentOf } from '../scan/folder-tree';
import { EntryRows } from '../scan/packed-entries';
import { ScanCache } from '../scan/scan-cache';
import { TagIndex } from '../suggest/tag-index';
import type { Preferences } from '../user-data/preferences';
import { CollectionIndex } from './collection-index';
import { CollectionSet } from './collection-set';
import { collectGarbage } from './garbage';
import type { Report } from './indexer/change-feed';
import type { IndexerProcess } from './indexer/indexer-process';
import { scanCacheKeyOf } from './indexer/scan-cache-key';
import { chooseFeatures, featuresWithoutModel } from './presets';
import { type Child, type Remote, startChild } from './process/child';
import type { QueryContext } from './query-context';
import { StatusNotifier } from './status-notifier';

/** One open folder: its indexer, the collections that it feeds, and how far along all that is. */
export class Session implements QueryContext {
  readonly collections: CollectionSet;
  preferences: Preferences = {
    rules: new Map(),
    inherited: { never: [], learnFrom: [] },
    dismissals: new Map(),
  };
  /** Extra vocabulary, from the folder's tag lists. */
  tags = new TagIndex([]);
  /** Resolves once the captions are known. Rejects if the folder cannot be opened. */
  readonly scanned: Promise<void>;
  /** Resolves once the captions are known as they were when the folder was last open. */
  private readonly recalled: Promise<unknown>;
  private readonly process: Child<IndexerProcess>;
  private readonly announcer: StatusNotifier;
  private readonly steps = new EventEmitter().setMaxListeners(0);
  private chosen: { layout: FeatureConfig; lack?: ModelLack };
  private latest: Omit<Report, 'entries' | 'removed'> = { done: 0, total: 0, needFfmpeg: 0, problems: [] };
  private remembered?: EntryRows;
  /** Whether the graph is built on what is remembered, while that is checked. In a small folder it gains nothing. */
  private startsEarly = false;
  private preferenceChanges = 0;
  private readonly styles = new Map<string, Promise<CaptionStyle>>();
  private unread: string[] = [];
  private reading?: Promise<void>;
  private waiting = 0;
  private scanning = true;
  private wasReady = false;
  private paused = false;
  private failure?: Error;

  constructor(
    readonly options: EngineOptions,
    events: Partial<EngineEvents>,
  ) {
    this.chosen = { layout: featuresWithoutModel(options) };
    this.collections = new CollectionSet(options.folder, (directory, sources) =>
      this.createIndex(directory, sources),
    );
    this.announcer = new StatusNotifier(events, () => ({
      status: this.status,
      problems: this.problems,
      revisions: [
        this.preferenceChanges,
        this.latest.historyRevision,
        ...this.collections.all.map(({ collection }) => collection.revision),
      ],
    }));
    this.process = startChild<IndexerProcess>('indexer', { report: (report: Report) => this.takeIn(report) });
    void this.process.ended.then((error) => this.stepped(error));
    this.recalled = once(this.steps, 'arranged');
    this.scanned = this.scan();
    this.scanned.catch((error) => this.stepped(error));
  }

  get indexer(): Remote<IndexerProcess> {
    return this.process.call;
  }

  get status(): Status {
    const { items, borrowed, all } = this.collections;
    // A vocabulary is built when it is first read, and in one pass only if all its entries are in.
    const vocabularies = this.scanning ? [] : all.map(({ collection }) => collection.vocabulary);
    const media = (Object.keys(items.byMedium) as Medium[]).filter((each) => items.byMedium[each] > 0);
    return {
      phase: this.phase,
      done: this.latest.done,
      total: this.latest.total,
      items: items.entries.size,
      captioned: items.captioned,
      terms:
        vocabularies.length === 1
          ? vocabularies[0].size
          : new Set(vocabularies.flatMap((each) => each.all())).size,
      borrowed: borrowed.size,
      media,
      features: this.chosen.layout.features,
      model: media.includes('picture') || media.includes('clip') ? this.chosen.lack : undefined,
      needFfmpeg: this.latest.needFfmpeg || undefined,
      message: this.failure?.message,
    };
  }

  get problems(): Problem[] {
    return [...this.latest.problems, ...this.collections.items.problems()].sort(byFile);
  }

  async settled(): Promise<Status> {
    this.waiting++;
    try {
      await this.scanned;
      this.nudge();
      while (!this.failure && (this.phase === 'indexing' || this.busy)) await once(this.steps, 'step');
      if (this.failure) throw this.failure;
      return this.status;
    } finally {
      this.waiting--;
    }
  }

  readLater(paths: string[]): void {
    this.unread = this.unread.concat(paths);
  }

  /** Resolves once the captions are known, with those that we have written ourselves. */
  current(): Promise<void> {
    if (this.unread.length > 0) this.reading = this.indexer.refresh(this.unread.splice(0));
    return this.reading ?? this.scanned;
  }

  /** The same, but in the editor a large folder's item is answered for as it is remembered, while that is checked. */
  async knowing(path: string): Promise<void> {
    if (this.scanning && this.options.background) {
      await Promise.race([this.recalled, this.scanned]);
      if (this.startsEarly && !this.failure && this.collections.items.ownersOf(path).length > 0) return;
    }
    await this.current();
  }

  async setPaused(paused: boolean): Promise<void> {
    this.paused = paused;
    if (this.scanning) return;
    await this.indexer.setPaused(paused);
    this.nudge();
  }

  /** A directory's style is asked for once, so that typing never waits for a busy indexer again. */
  styleAt(file: string): Promise<CaptionStyle> {
    const style = this.styles.get(parentOf(file)) ?? this.indexer.styleAt(file);
    this.styles.set(parentOf(file), style);
    return style;
  }

  async close(): Promise<void> {
    this.announcer.close();
    this.stepped(new Error('The collection is closed.'));
    await Promise.allSettled([this.indexer.close(), ...this.collections.all.map((index) => index.close())]);
    await this.process.kill();
  }

  private get busy(): boolean {
    return this.collections.all.some(({ scheduler }) => scheduler.busy);
  }

  private get phase(): Status['phase'] {
    if (this.failure) return 'failed';
    if (this.scanning) return 'scanning';
    if (this.latest.done < this.latest.total) return this.paused ? 'paused' : 'indexing';
    if (this.collections.all.some(({ scheduler }) => scheduler.analysing === 'tuning')) return 'tuning';
    return this.busy ? 'linking' : 'ready';
  }

  private async scan(): Promise<void> {
    const { folder, encoding } = this.options;
    if (encoding) checkEncoding(encoding);
    const stats = await stat(folder).catch(() => undefined);
    if (!stats?.isDirectory())
      throw new Error(stats ? `${folder} is not a folder.` : `There is no folder ${folder}.`);
    if (!this.options.captionsOnly) this.chosen = await chooseFeatures(this.options);
    const all = await this.openFromMemory();
    const present = all && new Set(all);
    const removed = present
      ? [...this.collections.items.entries.keys()].filter((file) => !present.has(file))
      : [];
    this.collections.update({ entries: [], removed });
    this.scanning = false;
    await this.setPaused(this.paused);
  }

  /** The indexer checks the remembered scan against the disk, while this thread takes it in. */
  private openFromMemory() {
    const { options } = this;
    const { layout } = this.chosen;
    const scan = new ScanCache(options, scanCacheKeyOf(options, layout)).get();
    this.remembered = scan;
    this.startsEarly = !options.captionsOnly && scan.withContents && scan.files.length > LARGE;
    // Not before the call has been sent.
    setImmediate(() => this.takeInRemembered());
    return this.indexer.open(options, layout, scan.id);
  }

  private takeInRemembered(): void {
    if (this.remembered) this.collections.update({ entries: this.remembered.all(), removed: [] });
    this.remembered = undefined;
  }

  private createIndex(directory: string, sources: string[]): CollectionIndex {
    return new CollectionIndex(directory, sources, this.options, this.chosen.layout, {
      describe: (items) => this.indexer.describe(items),
      indexing: () => !this.paused && this.latest.done < this.latest.total,
      isAwaited: () => this.waiting > 0,
      stepped: (error) => this.stepped(error),
    });
  }

  private takeIn({ entries, removed, preferences, tags, ...latest }: Report): void {
    this.latest = latest;
    this.takeInRemembered();
    const changes = { entries: new EntryRows(entries).all(), removed };
    const isEarly = this.scanning && this.startsEarly;
    // Building afresh is quicker than mending a graph that was built on too old a memory.
    if (isEarly && changes.entries.length > this.collections.items.entries.size / 4) this.collections.renew();
    this.collections.update(changes);
    if (tags) this.tags = new TagIndex(tags);
    if (preferences) {
      this.preferences = preferences;
      this.preferenceChanges++;
      this.collections.arrange(preferences);
      if (isEarly) for (const { collection } of this.collections.all) void collection.placement;
      this.steps.emit('arranged');
    }
    this.nudge();
  }

  private nudge(): void {
    if (!this.scanning && !this.failure) for (const { scheduler } of this.collections.all) scheduler.nudge();
    this.stepped();
  }

  private stepped(error?: unknown): void {
    if (error) this.failure ??= error instanceof Error ? error : new Error(String(error));
    const isReady = this.phase === 'ready';
    // Not before those who were waiting have their answers.
    if (isReady && !this.wasReady && this.collections.items.entries.size > LARGE)
      setTimeout(collectGarbage, 300).unref();
    this.wasReady = isReady;
    this.steps.emit('step');
    this.announcer.soon();
  }
}
