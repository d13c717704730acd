import { isDeepStrictEqual } from 'node:util';
import type { Changes } from '../collection/catalogue';
import type { Layout } from '../collection/layout';
import { namesBeside } from '../collection/pairing';
import { PreferenceStore, type Preferences, type Rules } from '../collection/preferences';
import type { Described } from '../collection/snapshot';
import { Sources } from '../collection/sources';
import { VectorCache } from '../collection/vector-cache';
import { CaptionWriter } from '../editing/index';
import { planEdits } from '../editing/plan';
import type { EditRequest, EditResult, EngineOptions, Problem, UndoResult } from '../protocol/engine';
import { openStore } from '../store/index';
import { ExtractionQueue, type Progress } from './extraction-queue';
import { findingsFor } from './findings';

export interface Report extends Changes, Progress {
  /** Directories that could not be listed. */
  unreadable: Problem[];
  /** Absent if they are as before. */
  preferences?: Preferences;
}

/** Pictures are reported in batches, so that a cold index costs the worker little. */
const REPORT_MILLISECONDS = 100;

/**
 * Everything that touches a collection's files or the store. Whatever a call changes is reported before
 * the call returns, so the worker's next answer has it.
 */
export class Indexer {
  private readonly store;
  private readonly vectors;
  private readonly sources;
  private readonly catalogue;
  private readonly preferences;
  private reported?: Preferences;
  private readonly queue;
  private readonly writer;
  /** Items changed or removed since the last report. */
  private readonly unreported = new Set<string>();
  private timer?: NodeJS.Timeout;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly options: EngineOptions,
    private readonly layout: Layout,
    private readonly send: (report: Report) => void,
  ) {
    const { folder, encoding } = options;
    this.store = openStore(options.store);
    this.vectors = new VectorCache(this.store, layout);
    this.sources = new Sources(options, this.vectors);
    this.catalogue = this.sources.own;
    this.preferences = new PreferenceStore(this.store.userData, folder);
    this.writer = new CaptionWriter(folder, this.store.userData, encoding);
    this.queue = new ExtractionQueue({
      background: options.background,
      layout,
      sources: this.sources,
      vectors: this.vectors,
      report: (changes) => this.reportSoon(changes),
    });
  }

  async scan(): Promise<void> {
    await this.writer.recover();
    this.takeIn(this.catalogue.scan());
    this.followPreferences();
  }

  recall(directory: string) {
    const { snapshot, tuning } = findingsFor(this.store, this.options, this.layout, directory);
    return { snapshot: snapshot.get(), tuning: tuning.get() };
  }

  /** Also takes in the rules and dismissals that another window has stored. */
  refresh(paths: string[]): void {
    this.takeIn(this.sources.refresh(paths));
    this.followPreferences();
  }

  rules() {
    return [...this.preferences.read().rules].map(([directory, rules]) => ({ directory, ...rules }));
  }

  setRules(directory: string, rules: Partial<Rules>): void {
    this.preferences.setRules(directory, rules);
    this.followPreferences();
  }

  dismiss(file: string, term: string, dismissed: boolean): void {
    this.preferences.dismiss(this.catalogue.entries.get(file) ?? { file }, term, dismissed);
    this.followPreferences();
  }

  startFrom(directory: string): void {
    this.takeIn(this.catalogue.startFrom(directory));
  }

  setPaused(paused: boolean): void {
    this.queue.setPaused(paused);
  }

  async rush(file: string): Promise<void> {
    await this.queue.rush(file);
    this.report();
  }

  /** Pictures whose vectors have left the cache are queued again. */
  describe(items: { file: string; content: string }[]): Described[] {
    const lost: string[] = [];
    const described = items.flatMap(({ file, content }) => {
      const description = this.vectors.get(content);
      if (!description) lost.push(file);
      return description ? [{ file, content, description }] : [];
    });
    if (lost.length > 0) this.takeIn(this.sources.unsettle(lost));
    return described;
  }

  /** The disk is asked again, since a file may be opened before its making has been reported. */
  pictureFor(path: string): string | undefined {
    this.takeIn(this.catalogue.refresh(namesBeside(path)));
    return this.catalogue.pictureFor(path);
  }

  thumbnail(file: string, size: number): Promise<Uint8Array> {
    return this.queue.pool.run((extractor) => extractor.shrink(this.sources.pathOf(file), size), true);
  }

  edit({ edits, unsaved }: EditRequest): Promise<EditResult> {
    return this.inTurn(async () => {
      this.refresh(edits.map(({ file }) => file));
      const plan = planEdits(this.catalogue, edits);
      const result = await this.writer.edit(plan.edits, unsaved);
      this.refresh(plan.edits.map(({ path }) => path));
      return { ...result, refused: [...plan.refused, ...result.refused] };
    });
  }

  undo(): Promise<UndoResult> {
    return this.inTurn(async () => {
      const { paths, ...result } = await this.writer.undo();
      this.refresh(paths);
      return result;
    });
  }

  async close(): Promise<void> {
    this.queue.setPaused(true);
    await Promise.all([this.queue.pool.close(), this.writing]);
    await this.store.close();
  }

  /** A batch is planned on what the one before it left. */
  private inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
    const result = this.writing.then(write);
    this.writing = result.catch(() => {});
    return result;
  }

  private followPreferences(): void {
    const preferences = this.preferences.read();
    const { inherited, rules } = preferences;
    inherited.never.push(...(this.options.rules?.never ?? []));
    inherited.learnFrom.push(...(this.options.rules?.learnFrom ?? []));
    if (isDeepStrictEqual(preferences, this.reported)) return;
    this.reported = preferences;
    this.takeIn(
      this.sources.learnFrom([inherited, ...rules.values()].flatMap(({ learnFrom }) => learnFrom)),
      preferences,
    );
  }

  private takeIn(changes: Changes, preferences?: Preferences): void {
    this.queue.add(changes);
    this.reportSoon(changes);
    this.report(preferences);
  }

  private reportSoon({ entries, removed }: Changes): void {
    for (const { file } of entries) this.unreported.add(file);
    for (const file of removed) this.unreported.add(file);
    const { done, total } = this.queue.progress;
    this.timer ??= setTimeout(() => this.report(), done === total ? 0 : REPORT_MILLISECONDS);
  }

  private report(preferences?: Preferences): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const files = [...this.unreported];
    this.unreported.clear();
    this.send({
      entries: files.flatMap((file) => this.sources.entry(file) ?? []),
      removed: files.filter((file) => !this.sources.entry(file)),
      preferences,
      unreadable: this.sources.unreadable().map((problem) => ({ file: problem.path, ...problem })),
      ...this.queue.progress,
    });
  }
}
