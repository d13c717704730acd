import { isDeepStrictEqual } from 'node:util';
import type { Entry, EntryChanges } from '../../captions/entry';
import type { TagList } from '../../captions/tag-lists/tag';
import { HistoryStore } from '../../editing/history/history';
import type { Problem } from '../../protocol/engine';
import type { GpuStatus } from '../../protocol/models';
import { counted, RESTORED } from '../../protocol/wording';
import { type PackedEntries, packEntries } from '../../scan/packed-entries';
import type { Preferences } from '../../user-data/preferences';
import type { Progress, Queue } from './extraction-queue';
import type { IndexerContext } from './indexer';

/** What has changed since the last report. */
export interface Report extends Progress {
  entries: PackedEntries;
  removed: string[];
  /** What is wrong with directories and tables. */
  problems: Problem[];
  preferences?: Preferences;
  tagLists?: TagList[];
  historyRevision?: string;
  gpu?: GpuStatus;
}

/** Pictures are reported in batches, so that a cold index costs the worker little. */
const MILLISECONDS = 100;

/** Keeps the worker, and the extraction queue, informed of what the indexer finds. */
export class ChangeFeed {
  /** Items changed or removed since the last report. */
  private readonly unreported = new Set<string>();
  private readonly notices: Problem[] = [];
  private timer?: NodeJS.Timeout;
  /** The items that were reported as unreviewed. */
  private readonly marked = new Set<string>();
  private told: { preferences?: Preferences; revisions?: string; marks?: unknown; tagRevision: number } = {
    tagRevision: 0,
  };
  private readonly history: HistoryStore;

  constructor(
    private readonly context: IndexerContext,
    private readonly queue: Queue,
    private readonly send: (report: Report) => void,
  ) {
    this.history = new HistoryStore(context.store.userData);
  }

  /** Reports changes at once, with any rules, dismissals and review marks that some process has stored. */
  now(changes: EntryChanges = { entries: [], removed: [] }): void {
    const { sources, reviews } = this.context;
    const preferences = this.newPreferences();
    const folders =
      preferences &&
      [preferences.inherited, ...preferences.rules.values()].flatMap(({ learnFrom }) => learnFrom);
    const ruled = [
      sources.allowLinksIn(this.context.preferences.linksAllowedIn()),
      ...(folders ? [sources.learnFrom(folders)] : []),
    ];
    for (const each of [changes, ...ruled]) {
      this.queue.add(each);
      this.note(each);
    }
    const marks = reviews.notes.all();
    if (this.told.marks && this.told.marks !== marks)
      this.touch([...this.marked, ...reviews.candidates(sources.own.entries)]);
    this.told.marks = marks;
    this.flush(preferences);
  }

  soon(changes?: EntryChanges): void {
    if (changes) this.note(changes);
    const { done, total } = this.queue.progress;
    this.timer ??= setTimeout(() => this.flush(), done === total ? 0 : MILLISECONDS);
  }

  /** Has items reported again, since something about them changed that is not in their files. */
  touch(files: Iterable<string>): void {
    for (const file of files) this.unreported.add(file);
  }

  /** Tells of the files that were put back after a power cut, as one problem. */
  noteRestored([path, ...others]: string[]): void {
    if (path === undefined) return;
    const subject =
      others.length > 0 ? `It and ${counted(others.length, 'other caption file')} were` : 'It was';
    this.notices.push({ file: path, path, message: `${subject} found blank, ${RESTORED}` });
  }

  private note({ entries, removed }: EntryChanges): void {
    this.touch(entries.map(({ file }) => file));
    this.touch(removed);
  }

  private newPreferences(): Preferences | undefined {
    const { options, preferences: stored } = this.context;
    const revisions = `${stored.rules.revision} ${stored.dismissals.revision}`;
    if (revisions === this.told.revisions) return undefined;
    const preferences = stored.read();
    this.told.revisions = revisions;
    preferences.inherited.never.push(...(options.rules?.never ?? []));
    preferences.inherited.learnFrom.push(...(options.rules?.learnFrom ?? []));
    if (isDeepStrictEqual(preferences, this.told.preferences)) return undefined;
    this.told.preferences = preferences;
    return preferences;
  }

  /** Gives the entries, and adds the files that have none to `removed`. */
  private *takeUnreported(removed: string[]): Iterable<Entry> {
    const { sources, reviews } = this.context;
    const mark = reviews.marker();
    for (const file of this.unreported) {
      const found = sources.entry(file);
      const entry = found && mark(found);
      if (entry?.unreviewed) this.marked.add(file);
      else this.marked.delete(file);
      if (entry) yield entry;
      else removed.push(file);
    }
    this.unreported.clear();
  }

  private flush(preferences?: Preferences): void {
    const { queue, history } = this;
    const { sources } = this.context;
    const { tables } = sources.own;
    clearTimeout(this.timer);
    this.timer = undefined;
    const removed: string[] = [];
    const entries = packEntries(this.takeUnreported(removed));
    const tagLists = this.told.tagRevision === tables.tagRevision ? undefined : tables.tagLists();
    this.told.tagRevision = tables.tagRevision;
    this.send({
      entries,
      removed,
      problems: [
        ...this.notices,
        ...sources.problems().map((problem) => ({ file: problem.path, ...problem })),
        ...(queue.problems ?? []),
      ],
      preferences,
      tagLists,
      historyRevision: history.revision,
      gpu: this.context.gpu?.status,
      ...queue.progress,
    });
  }
}
