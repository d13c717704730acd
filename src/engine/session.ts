import { EventEmitter, once } from 'node:events';
import { stat } from 'node:fs/promises';
import { byFile } from '../captions/entry';
import { type CaptionStyle, checkEncoding } from '../captions/index';
import type { FeatureConfig } from '../collection/feature-config';
import { LARGE } from '../collection/snapshot';
import type { CallPolicy } from '../protocol/calls';
import type { EngineEvents, EngineOptions, ModelLack, Problem, Status } from '../protocol/engine';
import type { Medium } from '../protocol/media';
import { parentOf } from '../scan/folder-tree';
import { unpackEntries } from '../scan/packed-entries';
import { ScanCache } from '../scan/scan-cache';
import type { Preferences } from '../user-data/preferences';
import { CaptionServer } from './caption-server/caption-server';
import { CollectionIndex } from './collection-index';
import { CollectionSet } from './collection-set';
import type { Report } from './indexer/change-feed';
import type { IndexerProcess } from './indexer/indexer-process';
import { scanCacheKeyOf } from './indexer/scan-cache-key';
import { type Lifecycle, phaseOf } from './lifecycle';
import { MeaningIndex } from './meanings/meaning-index';
import { MeaningModel } from './meanings/meaning-model';
import { WordList } from './new-words/word-list';
import { chooseFeatures, presetOf } from './presets';
import { type Child, type Remote, startChild } from './process/child';
import type { QueryContext } from './query-context';
import { StatusNotifier } from './status-notifier';
import { Writer } from './writer/writer';

/** One open folder: its indexer, the collections that it feeds, and its place in the lifecycle. */
export class Session implements QueryContext {
  readonly collections: CollectionSet;
  readonly meanings: MeaningIndex;
  readonly writer: Writer;
  readonly server?: CaptionServer;
  preferences: Preferences = {
    rules: new Map(),
    inherited: { never: [], learnFrom: [] },
    dismissals: new Map(),
  };
  wordList = new WordList([], this, () => {});
  private lifecycle: Lifecycle = { stage: 'scanning' };
  private paused = false;
  /** How many calls wait for `settled`. */
  private waiting = 0;
  private waitingForMeanings = 0;
  private chosen: { config: FeatureConfig; lack?: ModelLack };
  private latest: Omit<Report, 'entries' | 'removed'> = { done: 0, total: 0, needFfmpeg: 0, problems: [] };
  /** The files that a large edit has written, and their last reading. */
  private readonly edited: { unread: string[]; reading?: Promise<void> } = { unread: [] };
  private readonly process: Child<IndexerProcess>;
  private readonly notifier: StatusNotifier;
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private readonly styles = new Map<string, Promise<CaptionStyle>>();

  constructor(
    readonly options: EngineOptions,
    events: Partial<EngineEvents>,
  ) {
    this.chosen = { config: presetOf(options).featureConfig };
    this.collections = new CollectionSet(
      options.folder,
      (directory, sources) =>
        new CollectionIndex(directory, sources, options, this.chosen.config, this.meanings, {
          describe: (items) => this.indexer.describe(items),
          isIndexing: () => !this.paused && this.isExtracting,
          areMeaningsAwaited: () => this.waitingForMeanings > 0 && !this.paused && this.meanings.isPending,
          isAwaited: () => this.waiting > 0,
          changed: () => this.changed(),
          failed: (error) => this.stop(error),
        }),
    );
    this.meanings = new MeaningIndex(options, this.collections, () => this.meaningModel, {
      mayCompute: () => !this.paused && !this.isExtracting && this.lifecycle.stage === 'open',
      changed: (arrived) => {
        if (arrived) for (const { collection } of this.collections.ofMedia) collection.revision++;
        this.scheduleGraphs();
      },
    });
    if (options.captionServer && options.preset !== 'paper')
      this.server = new CaptionServer(options.captionServer, events, (file) =>
        this.indexer.keyFrameFiles(file),
      );
    this.writer = new Writer(
      options,
      () => this.changed(),
      (...run) => this.indexer.runOnGpu(...run),
    );
    this.notifier = new StatusNotifier(events, () => ({
      status: this.status,
      problems: this.problems,
      revisions: [
        this.preferences,
        this.wordList,
        this.latest.historyRevision,
        ...this.collections.all.map(({ collection }) => collection.revision),
      ],
    }));
    this.process = startChild<IndexerProcess>('indexer', { report: (report: Report) => this.takeIn(report) });
    void this.process.ended.then((error) => this.stop(error));
    this.scan().catch((error) => this.stop(error));
  }

  get indexer(): Remote<IndexerProcess> {
    return this.process.call;
  }

  get status(): Status {
    const { items, borrowed, all } = this.collections;
    // A vocabulary is built when it is first read, and in one pass only if all its entries are in.
    const vocabularies = this.wasOpen ? all.map(({ collection }) => collection.vocabulary) : [];
    const media = (Object.keys(items.byMedium) as Medium[]).filter((each) => items.byMedium[each] > 0);
    const hasPictures = media.includes('picture') || media.includes('clip');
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
      features: this.chosen.config.features,
      model: hasPictures ? this.chosen.lack : undefined,
      meanings: this.meanings.status,
      writer: hasPictures ? this.writer.status : undefined,
      gpu: this.latest.gpu,
      needFfmpeg: this.latest.needFfmpeg || undefined,
      message: this.lifecycle.stage === 'stopped' ? this.lifecycle.error.message : undefined,
    };
  }

  get problems(): Problem[] {
    return [...this.latest.problems, ...this.wordList.problems, ...this.collections.items.problems()].sort(
      byFile,
    );
  }

  /** Resolves once a call may run: see `CallPolicy`. Rejects if that will never be. */
  async waitFor(what: CallPolicy['waits'], path: unknown, signal?: AbortSignal): Promise<void> {
    if (what === 'nothing') return;
    if (what === 'settled') return this.settled(signal);
    const isCached = () =>
      what === 'item' &&
      this.options.background === true &&
      this.lifecycle.stage === 'checking' &&
      this.collections.items.ownersOf(String(path)).length > 0;
    await this.until(() => this.wasOpen || isCached(), signal);
    if (what !== 'scan') await this.readEdited();
    if (what !== 'item' || !this.options.lazyMeanings) return;
    const files = this.collections.items.ownersOf(String(path)).map(({ file }) => file);
    await this.meanings.fetchItems(files, signal);
  }

  async settled(signal?: AbortSignal, withMeanings = !this.options.background): Promise<void> {
    const areMeaningsDue = () =>
      withMeanings && (this.wordList.isPending || this.meanings[this.paused ? 'isWorking' : 'isPending']);
    const forMeanings = Number(withMeanings && !this.options.background);
    this.waiting++;
    this.waitingForMeanings += forMeanings;
    try {
      await this.until(() => this.lifecycle.stage === 'open', signal);
      await this.readEdited();
      this.schedule();
      await this.until(
        () =>
          (this.phase === 'ready' || (this.phase === 'paused' && !this.running.length)) && !areMeaningsDue(),
        signal,
      );
    } finally {
      this.waiting--;
      this.waitingForMeanings -= forMeanings;
    }
  }

  readLater(paths: string[]): void {
    this.edited.unread = this.edited.unread.concat(paths);
  }

  async setPaused(paused: boolean): Promise<void> {
    this.paused = paused;
    if (!this.wasOpen) return;
    await this.indexer.setPaused(paused);
    this.schedule();
  }

  /** A directory's style is asked for once, so that typing never waits for a busy indexer again. */
  styleAt(file: string): Promise<CaptionStyle> {
    const style = this.styles.get(parentOf(file)) ?? this.indexer.styleAt(file);
    this.styles.set(parentOf(file), style);
    return style;
  }

  async close(): Promise<void> {
    this.notifier.close();
    this.stop(new Error('The collection is closed.'));
    await Promise.allSettled([
      this.indexer.close(),
      this.writer.close(),
      ...this.collections.all.map((index) => index.close()),
    ]);
    await this.process.kill();
  }

  private get wasOpen(): boolean {
    const { lifecycle } = this;
    return lifecycle.stage === 'stopped' ? lifecycle.wasOpen : lifecycle.stage === 'open';
  }

  private get meaningModel(): MeaningModel | undefined {
    const id = presetOf(this.options).meaningModel;
    if (!id || this.options.captionsOnly || this.chosen.config.imported) return undefined;
    return new MeaningModel(id, () => this.indexer);
  }

  private get isExtracting(): boolean {
    return this.latest.done < this.latest.total;
  }

  private get running() {
    return this.collections.all.flatMap(({ scheduler }) => [...scheduler.running]);
  }

  private get phase(): Status['phase'] {
    const { paused, running } = this;
    const isExtracting = this.isExtracting || (paused && this.meanings.isPending);
    return phaseOf(this.lifecycle, { isExtracting, paused, running });
  }

  /** The one way to wait. */
  private async until(isMet: () => boolean, signal?: AbortSignal): Promise<void> {
    while (!isMet()) {
      if (this.lifecycle.stage === 'stopped') throw this.lifecycle.error;
      await once(this.changes, 'change', { signal });
    }
  }

  private readEdited(): Promise<void> | undefined {
    const { edited } = this;
    if (edited.unread.length > 0) edited.reading = this.indexer.refresh(edited.unread.splice(0));
    return edited.reading;
  }

  private async scan(): Promise<void> {
    const { folder, encoding } = this.options;
    if (encoding) checkEncoding(encoding);
    const stats = await stat(folder).catch(() => undefined);
    if (!stats?.isDirectory())
      throw new Error(stats ? `${folder} is not a folder.` : `There is no folder ${folder}.`);
    if (!this.options.captionsOnly) this.chosen = await chooseFeatures(this.options);
    const all = await this.openFromCache();
    const present = all && new Set(all);
    const removed = present
      ? [...this.collections.items.entries.keys()].filter((file) => !present.has(file))
      : [];
    this.collections.update({ entries: [], removed });
    this.enter({ stage: 'open' });
    this.meanings.schedule();
    await this.setPaused(this.paused);
  }

  /** The indexer checks the cached scan against the disk, while this thread takes it in. */
  private openFromCache() {
    const { options } = this;
    const { config } = this.chosen;
    const cached = new ScanCache(options, scanCacheKeyOf(options, config)).get();
    // A small folder gains nothing from a graph of its cached scan.
    const isLarge = !options.captionsOnly && cached.withContents && cached.files.length > LARGE;
    this.enter({ stage: 'scanning', cached, isLarge });
    // Not before the call has been sent.
    setImmediate(() => this.takeInCached());
    return this.indexer.open(options, config, cached.id);
  }

  private takeInCached(): void {
    const { lifecycle } = this;
    if (lifecycle.stage !== 'scanning' || !lifecycle.cached) return;
    this.collections.update({ entries: lifecycle.cached.all(), removed: [] });
    lifecycle.cached = undefined;
  }

  private takeIn({ entries, removed, preferences, tagLists, ...latest }: Report): void {
    const { collections } = this;
    this.latest = latest;
    this.takeInCached();
    if (preferences && this.lifecycle.stage === 'scanning' && this.lifecycle.isLarge)
      this.enter({ stage: 'checking' });
    const isChecking = this.lifecycle.stage === 'checking';
    const changes = { entries: unpackEntries(entries), removed };
    // Building afresh is quicker than mending a graph that was built on too old a scan.
    if (isChecking && changes.entries.length > collections.items.entries.size / 4) collections.renew();
    collections.update(changes);
    this.meanings.update(changes.entries);
    if (tagLists) {
      this.wordList.stop();
      this.wordList = new WordList(tagLists, this, () => this.changed());
    }
    if (preferences) {
      this.preferences = preferences;
      collections.arrange(preferences);
      if (isChecking) for (const { collection } of collections.all) void collection.indexed;
    }
    this.schedule();
  }

  /** Nothing follows `stopped`, so the first error is the one that callers get. */
  private enter(next: Lifecycle): void {
    if (this.lifecycle.stage !== 'stopped') this.lifecycle = next;
  }

  private stop(cause: unknown): void {
    const error = cause instanceof Error ? cause : new Error(String(cause));
    this.enter({ stage: 'stopped', error, wasOpen: this.wasOpen });
    this.meanings.close();
    this.server?.close(error);
    this.wordList.stop();
    this.changed();
  }

  private schedule(): void {
    if (['checking', 'open'].includes(this.lifecycle.stage)) this.meanings.schedule();
    this.scheduleGraphs();
  }

  private scheduleGraphs(): void {
    if (this.lifecycle.stage === 'open') this.wordList.schedule(!this.paused && !this.isExtracting);
    if (this.lifecycle.stage === 'open')
      for (const { scheduler } of this.collections.all) scheduler.schedule();
    this.changed();
  }

  private changed(): void {
    this.changes.emit('change');
    this.notifier.soon();
  }
}
