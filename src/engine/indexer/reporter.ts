import { isDeepStrictEqual } from 'node:util';
import type { Tag } from '../../captions/tag-list';
import type { Changes } from '../../collection/catalogue';
import type { PreferenceStore, Preferences } from '../../collection/preferences';
import type { Reviews } from '../../collection/reviews';
import type { Sources } from '../../collection/sources';
import type { EngineOptions, Problem } from '../../protocol/engine';
import type { ExtractionQueue, Progress } from './extraction-queue';

/** What has changed since the last report. */
export interface Report extends Changes, Progress {
  /** What is wrong with directories and tables. */
  problems: Problem[];
  preferences?: Preferences;
  tags?: Tag[];
}

interface Watched {
  options: EngineOptions;
  sources: Sources;
  queue: ExtractionQueue;
  preferences: PreferenceStore;
  reviews: Reviews;
}

/** Pictures are reported in batches, so that a cold index costs the worker little. */
const MILLISECONDS = 100;

/** Keeps the worker, and the extraction queue, informed of what the indexer finds. */
export class Reporter {
  /** Items changed or removed since the last report. */
  private readonly unreported = new Set<string>();
  private timer?: NodeJS.Timeout;
  private told: { preferences?: Preferences; marks?: unknown; tagRevision: number } = { tagRevision: 0 };

  constructor(
    private readonly watched: Watched,
    private readonly send: (report: Report) => void,
  ) {}

  /** Reports changes at once, with any rules, dismissals and review marks that some process has stored. */
  now(changes: Changes = { entries: [], removed: [] }): void {
    const { sources, queue, reviews } = this.watched;
    const preferences = this.newPreferences();
    const folders =
      preferences &&
      [preferences.inherited, ...preferences.rules.values()].flatMap(({ learnFrom }) => learnFrom);
    for (const each of folders ? [changes, sources.learnFrom(folders)] : [changes]) {
      queue.add(each);
      this.note(each);
    }
    const marks = reviews.notes.all();
    if (this.told.marks && this.told.marks !== marks) this.touch(sources.own.entries.keys());
    this.told.marks = marks;
    this.flush(preferences);
  }

  soon(changes: Changes): void {
    this.note(changes);
    const { done, total } = this.watched.queue.progress;
    this.timer ??= setTimeout(() => this.flush(), done === total ? 0 : MILLISECONDS);
  }

  /** Has items reported again, since something about them changed that is not in their files. */
  touch(files: Iterable<string>): void {
    for (const file of files) this.unreported.add(file);
  }

  private note({ entries, removed }: Changes): void {
    this.touch(entries.map(({ file }) => file));
    this.touch(removed);
  }

  private newPreferences(): Preferences | undefined {
    const { options } = this.watched;
    const preferences = this.watched.preferences.read();
    preferences.inherited.never.push(...(options.rules?.never ?? []));
    preferences.inherited.learnFrom.push(...(options.rules?.learnFrom ?? []));
    if (isDeepStrictEqual(preferences, this.told.preferences)) return undefined;
    this.told.preferences = preferences;
    return preferences;
  }

  private flush(preferences?: Preferences): void {
    const { sources, queue, reviews } = this.watched;
    const { tables } = sources.own;
    clearTimeout(this.timer);
    this.timer = undefined;
    const files = [...this.unreported];
    this.unreported.clear();
    const tags = this.told.tagRevision === tables.tagRevision ? undefined : tables.tags();
    this.told.tagRevision = tables.tagRevision;
    this.send({
      entries: files.flatMap((file) => sources.entry(file) ?? []).map(reviews.marker()),
      removed: files.filter((file) => !sources.entry(file)),
      problems: sources.problems().map((problem) => ({ file: problem.path, ...problem })),
      preferences,
      tags,
      ...queue.progress,
    });
  }
}
