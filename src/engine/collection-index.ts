import type { Entry, EntryChanges } from '../captions/entry';
import { withoutLanguage } from '../captions/language';
import { Collection } from '../collection/collection';
import type { FeatureConfig } from '../collection/feature-config';
import { triggerWords } from '../collection/trigger-words';
import type { EngineOptions } from '../protocol/engine';
import { countOf } from '../suggest/item-graph';
import { Ranking } from '../suggest/ranking/ranking';
import { analysisCacheOf } from './analyst/analysis-cache';
import type { Analyst } from './analyst/analyst-process';
import type { CollectionInput } from './analyst/rebuild';
import { derived } from './derived';
import { IndexScheduler, type SchedulerHost } from './index-scheduler';
import type { MeaningIndex } from './meanings/meaning-index';
import { methodFor, presetOf } from './presets';
import { type Child, type Remote, startChild } from './process/child';

/** Handing entries to another process holds up this thread, so each task gets only what it reads. */
const only = (input: CollectionInput, trim: (entry: Entry) => Entry): CollectionInput => ({
  ...input,
  entries: input.entries.map(trim),
});
const NONE: never[] = [];
const contentOf = ({ file, content }: Entry) => ({
  file,
  content,
  origins: NONE,
  keywords: NONE,
  sentences: NONE,
});
const evidenceOf = (entry: Entry) => ({ ...entry, origins: NONE });

const rankingOf = derived(
  (
    { collection: { graph, config, spreads }, scheduler, meanings }: CollectionIndex,
    options: EngineOptions,
  ): Ranking => {
    const method = methodFor(options, config, spreads, meanings);
    return new Ranking(graph, { ...method, fit: scheduler.tuning?.fit ?? method.fit });
  },
  ({ collection }) => [collection.revision],
);

/** One collection of a folder: the folder itself, or a subfolder that is a collection of its own. */
export class CollectionIndex {
  readonly collection: Collection;
  readonly scheduler: IndexScheduler;
  private readonly analysts = new Set<Child<Analyst>>();
  private triggers?: Map<string, number>;

  constructor(
    readonly directory: string,
    /** The folders that it learns from. */
    readonly sources: string[],
    private readonly options: EngineOptions,
    config: FeatureConfig,
    readonly meanings: MeaningIndex,
    host: Omit<SchedulerHost, 'snapshot' | 'tune' | 'meanings'>,
  ) {
    this.collection = new Collection(config);
    const cached = analysisCacheOf({ options, config, directory });
    this.scheduler = new IndexScheduler(this.collection, {
      ...host,
      meanings,
      snapshot: async () =>
        (await this.analyse((analyst, input) => analyst.snapshot(only(input, contentOf)))) ??
        cached.snapshot.get(),
      tune: presetOf(options).rankerSettings.tuned
        ? () => this.analyse((analyst, input) => analyst.tune(this.withMeanings(only(input, evidenceOf))))
        : undefined,
    });
    if (options.captionsOnly) {
      this.scheduler.stop();
    } else {
      const snapshot = cached.snapshot.get();
      if (snapshot) this.collection.adopt(snapshot);
      this.scheduler.tuning = cached.tuning.get();
    }
  }

  get ranking(): Ranking {
    return rankingOf(this, this.options);
  }

  update(changes: EntryChanges): void {
    const borrowed = (entry?: Entry) => entry?.source !== undefined;
    if (
      changes.entries.some(borrowed) ||
      changes.removed.some((file) => borrowed(this.collection.entries.get(file)))
    ) {
      this.triggers = undefined;
    }
    if (changes.entries.length + changes.removed.length > 0) this.collection.update(changes);
  }

  termOf(spelling: string, language?: string): string {
    return this.collection.vocabulary.termOf(spelling, language);
  }

  /** The user's dismissals hold for a term in any language. */
  storedTerm(spelling: string): string {
    return withoutLanguage(this.termOf(spelling));
  }

  count(spelling: string, language?: string): number {
    return countOf(this.collection.graph, this.termOf(spelling, language));
  }

  /** The trigger word of a folder learned from is of no use here, until a caption of our own has it. */
  isForeignTrigger(term: string): boolean {
    if (this.sources.length === 0) return false;
    this.triggers ??= triggerWords([...this.collection.entries.values()].filter(({ source }) => source));
    return this.triggers.get(term) === this.count(term);
  }

  spelled<Value extends { term: string }>(value: Value): Value {
    return { ...value, term: this.collection.vocabulary.spelling(value.term) };
  }

  /** Adds the meanings of the captioned items and the terms, for a task that ranks keywords. */
  withMeanings(input: CollectionInput): CollectionInput {
    const { meanings, collection } = this;
    if (!meanings.hasItems) return input;
    const packed = meanings.packFor(collection.sorted(), collection.vocabulary.all());
    return { ...input, meanings: { ...packed, cacheKey: meanings.cacheKey } };
  }

  /** Runs long work in a process of its own, which ends with it, or with an abort, and so gives back its memory. */
  async analyse<Result>(
    work: (analyst: Remote<Analyst>, input: CollectionInput) => Promise<Result>,
    signal?: AbortSignal,
    /** The functions that the analyst may call meanwhile. */
    host: object = {},
  ): Promise<Result> {
    signal?.throwIfAborted();
    const { options, directory, collection } = this;
    const analyst = startChild<Analyst>('analyst', host, options.background);
    this.analysts.add(analyst);
    signal?.addEventListener('abort', analyst.kill);
    try {
      return await work(analyst.call, {
        options,
        directory,
        config: collection.config,
        entries: collection.sorted(),
      });
    } finally {
      signal?.removeEventListener('abort', analyst.kill);
      this.analysts.delete(analyst);
      void analyst.kill();
    }
  }

  async close(): Promise<void> {
    this.scheduler.stop();
    await Promise.all([...this.analysts].map((analyst) => analyst.kill()));
  }
}
