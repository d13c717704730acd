import { hash } from 'node:crypto';
import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { EntryChanges } from '../../captions/entry';
import { groupBy, memoised } from '../../captions/grouping';
import type { FeatureConfig } from '../../collection/feature-config';
import type { Features, FeatureVectors } from '../../features/kinds';
import { dot, normalise } from '../../math/index';
import type { Problem } from '../../protocol/engine';
import { mediumOf } from '../../protocol/file-kinds';
import type { Medium } from '../../protocol/media';
import { counted } from '../../protocol/wording';
import { reasonOf } from '../../scan/files';
import type { ExtractionContext, Progress, Queue } from '../indexer/extraction-queue';
import { ExtractorPool } from '../indexer/extractor-pool';
import { ItemFinder, type Matches, matchRows, ROWS_A_STEP, type RowMatch, withDuplicates } from './matching';
import { type Matrix, readRows } from './npy';
import { namedShards, stampAt } from './shards';

const MISSING_CAUSES = {
  unlisted: 'no usable shard lists the file',
  ambiguous: 'the name in the list is ambiguous, and could mean several files',
  repeated: 'the file is listed more than once, with vectors that differ',
  'not finite': 'the row holds NaN or infinity',
  zero: 'the row is all zeros',
  unread: 'the shard could not be read',
  unstored: 'it could not be added to the cache, whose disk may be full',
};

interface MissingVector {
  cause: keyof typeof MISSING_CAUSES;
  /** The row or the name concerned. */
  detail?: string;
}

/** Up to so many items with one cause get a line each. */
const MOST_LINES = 20;
const MOST_NAMED = 5;

const whyMissing = ({ cause, detail }: MissingVector) =>
  MISSING_CAUSES[cause] + (detail ? ` (${detail})` : '');

function problemsOfMissing(missing: Map<string, MissingVector>, path: string): Problem[] {
  return [...groupBy(missing, ([, { cause }]) => cause).values()].flatMap((group) => {
    group.sort(([a], [b]) => (a < b ? -1 : 1));
    if (group.length <= MOST_LINES)
      return group.map(([file, reason]) => ({
        file,
        path: file,
        message: `It has no imported vector: ${whyMissing(reason)}.`,
      }));
    const named = group.slice(0, MOST_NAMED).map(([file]) => file);
    const message = `${counted(group.length, 'item')} have no imported vector: ${named.join(', ')} and others. For each, ${whyMissing(group[0][1])}.`;
    return { file: path, path, message };
  });
}

function aboutUnmatched({ count, example }: Matches['unmatched']): string {
  const rows = `${counted(count, 'row')} ${count === 1 ? 'names' : 'name'}`;
  return `${rows} no item of the folder${example === undefined ? '' : `, such as "${example}"`}.`;
}

type Imported = NonNullable<FeatureConfig['imported']>;

type WantedRow = RowMatch & { file: string; stamp: string };

const SENSE_OF: Record<Medium, keyof FeatureVectors> = {
  picture: 'picture',
  clip: 'picture',
  sound: 'sound',
  document: 'topic',
};

/** A task that a cluster ran twice gives the same vector twice, but for rounding. */
const SAME_COSINE = 0.999;

const shortHash = (text: string) => hash('sha256', text, 'base64url').slice(0, 12);

/** Matches every item with the shards' rows, and copies the vectors that the cache lacks into it. */
class ImportPass {
  readonly missing = new Map<string, MissingVector>();
  readonly problems: Problem[] = [];
  done = 0;
  /** Grows once it is known which rows have to be read. */
  total = 1;
  private readonly shardKey = memoised(({ path, stamp }: Matrix) => shortHash(`${path} ${stamp}`));

  constructor(
    private readonly context: ExtractionContext,
    private readonly imported: Imported,
  ) {}

  async run(files: ReadonlySet<string>): Promise<void> {
    const { path } = this.imported;
    try {
      const finder = new ItemFinder(this.context.sources.pathOf('').slice(0, -1), files);
      const shards = namedShards(this.imported, (at, message) => this.addProblem(at, message));
      const { matched, ambiguous, unmatched } = await matchRows(shards, finder);
      const wanted: WantedRow[] = [];
      let seen = 0;
      for (const file of files) {
        if (++seen % ROWS_A_STEP === 0) await setImmediate();
        const match = matched.get(file);
        const stamp = this.outdated(file, match);
        if (!stamp) continue;
        if (match) wanted.push({ ...match, file, stamp });
        else if (ambiguous.has(file))
          this.missing.set(file, { cause: 'ambiguous', detail: ambiguous.get(file) });
        else this.missing.set(file, { cause: 'unlisted' });
      }
      this.total += wanted.length;
      for (const [shard, rows] of groupBy(wanted, ({ shard }) => shard)) await this.copy(shard, rows);
      if (unmatched.count > 0) this.addProblem(path, aboutUnmatched(unmatched));
    } catch (error) {
      this.addProblem(path, reasonOf(error));
    }
    this.problems.push(...problemsOfMissing(this.missing, path));
  }

  private addProblem(path: string, message: string): void {
    this.problems.push({ file: path, path, message });
  }

  /** The end of an item's content key while its vector is this row of the shard as it is now. */
  private keySuffix({ shard, row }: RowMatch): string {
    return `.${this.shardKey(shard)}.${row}`;
  }

  /** Forgets a vector that is not from the matched row. Returns the item's stamp if it then needs a vector. */
  private outdated(file: string, match?: RowMatch): string | undefined {
    const { sources, vectors, report } = this.context;
    const content = sources.entry(file)?.content;
    if (content && !(match && content.endsWith(this.keySuffix(match)))) {
      vectors.forget(sources.pathOf(file), content);
      report(sources.unsettle([file]));
    }
    return sources.awaiting(file);
  }

  private async copy(shard: Matrix, wanted: WantedRow[]): Promise<void> {
    try {
      for (const rows of readRows(shard, wanted)) {
        await Promise.all(rows.map(([each, vector]) => this.take(each, vector)));
        this.done += rows.length;
      }
    } catch (error) {
      this.addProblem(shard.path, reasonOf(error));
      for (const { file } of wanted)
        if (this.context.sources.awaiting(file)) this.missing.set(file, { cause: 'unread' });
    }
  }

  private async take(wanted: WantedRow, vector: Float32Array): Promise<void> {
    const { sources, vectors, report } = this.context;
    const { file, stamp, shard, row } = wanted;
    const cause = faultOf(vector, wanted);
    if (cause) return void this.missing.set(file, { cause, detail: `row ${row} of ${basename(shard.path)}` });
    const path = sources.pathOf(file);
    // Each file gets its own content key. It starts with the size, by which the audit looks for exact copies.
    const content = `${stamp.split(' ')[0]} ${shortHash(`${path} ${stamp}`)}${this.keySuffix(wanted)}`;
    const description: Features = { [SENSE_OF[mediumOf(file)]]: normalise(vector) };
    await vectors.put(path, stamp, content, description);
    if (vectors.contentOf(path, stamp)) report(sources.settle(file, stamp, { content }));
    else this.missing.set(file, { cause: 'unstored' });
  }
}

function faultOf(vector: Float32Array, { duplicate }: RowMatch): MissingVector['cause'] | undefined {
  const squares = dot(vector, vector);
  if (!Number.isFinite(squares)) return 'not finite';
  if (squares === 0) return 'zero';
  const agrees = (other: RowMatch) => {
    const [[[, repeat]]] = readRows(other.shard, [other]);
    return dot(normalise(vector), normalise(repeat)) > SAME_COSINE;
  };
  return duplicate && !withDuplicates(duplicate).every(agrees) ? 'repeated' : undefined;
}

/** Shards are often on a network drive, where no watcher works. */
const POLL_MILLISECONDS = 5000;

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
    this.context.report();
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
      report();
    });
    this.current = { pass, ended };
  }
}
