import { randomUUID } from 'node:crypto';
import { type Entry, problemsOf } from '../captions/entry';
import { type Blob, blobAt } from '../store/blobs';
import { CachedText, type OpenText, type TextVersion } from '../store/cached-text';
import type { ItemFiles } from './item-files';
import { mayHaveOutputs } from './outputs/outputs';
import { EntryRows, type PackedEntries, packEntries } from './packed-entries';
import { UNSTAMPED } from './pairing/family-stamp';
import type { ScopeOptions } from './scope';

export type ScanOptions = ScopeOptions & { encoding?: string };

/** A folder's entries as they last were, with the stamps that tell whether they still are. */
interface StoredScan {
  id: string;
  reader: string;
  vectors?: string;
  entries: PackedEntries;
  /** Where the entries' prose is, if not among them. */
  prose?: TextVersion;
  /** The items' own stamps, in one text since few are ever read, and where each ends. */
  stamps: Buffer;
  stampEnds: Uint32Array;
  families: Float64Array;
  /** 1 for each item whose caption comes partly from a table or a document. */
  joined: Uint8Array;
}

export interface ScanCacheKey {
  store?: string;
  /** Differs between any two programs that might read a file differently. */
  reader: string;
  /** The kind of vectors that an entry's `content` promises. Absent where none are wanted. */
  vectors?: string;
}

class RememberedScan extends EntryRows {
  readonly id: string;
  /** Whether it has content hashes, which a scan that wants no vectors would lose by writing over it. */
  readonly isRicher: boolean;

  constructor(
    private readonly stored: StoredScan,
    vectors?: string,
    private readonly text?: OpenText,
  ) {
    super(stored.entries, stored.vectors === vectors, text);
    this.id = stored.id;
    this.isRicher = vectors === undefined && stored.vectors !== undefined;
  }

  /** Whether its prose is undamaged too. That takes reading it all, so only the indexer asks. */
  isSound(): boolean {
    return this.text?.isSound() ?? true;
  }

  /** The stamp of the row's family. */
  familyAt(row: number): number {
    return this.stored.families[row];
  }

  isJoined(row: number): boolean {
    return this.stored.joined[row] === 1;
  }

  ownAt(row: number): ItemFiles {
    const { stamps, stampEnds } = this.stored;
    const [own, other] = this.fieldsAt(row);
    const { shownIn, ...ours } = other ?? {};
    if (this.isJoined(row)) own.origins = own.origins.filter(({ kind }) => kind !== 'table');
    const stamp = stamps.toString('latin1', stampEnds[row - 1] ?? 0, stampEnds[row]) || undefined;
    return Object.assign(own, ours, { stamp, family: this.familyAt(row) });
  }
}

export const NO_SCAN = new RememberedScan({
  id: '',
  reader: '',
  entries: packEntries([]),
  stamps: Buffer.alloc(0),
  stampEnds: new Uint32Array(),
  families: new Float64Array(),
  joined: new Uint8Array(),
});

/** More prose than this stays on disk. */
const MOST_PROSE_BYTES = 2 ** 22;

/** Where the cache keeps a folder's last scan. The worker reads it too, while the indexer checks it. */
export class ScanCache {
  private readonly blob: Blob<StoredScan>;
  private readonly prose: CachedText;

  constructor(
    { folder, include = [], exclude = [], encoding = '', confined = false }: ScanOptions,
    private readonly remembering: ScanCacheKey,
  ) {
    const key = [folder, include, exclude, encoding, confined];
    this.blob = blobAt(remembering.store, ['scan', ...key]);
    this.prose = new CachedText(remembering.store, ['prose', ...key]);
  }

  get(): RememberedScan {
    const { reader, vectors } = this.remembering;
    const stored = this.blob.get();
    if (stored?.reader !== reader) return NO_SCAN;
    const text = stored.prose && this.prose.open(stored.prose);
    return stored.prose && !text ? NO_SCAN : new RememberedScan(stored, vectors, text);
  }

  /** The result serves also if it could not be written. */
  put(items: Iterable<[Entry, ItemFiles]>): RememberedScan {
    const { reader, vectors } = this.remembering;
    const stamps: string[] = [];
    const [families, joined]: number[][] = [[], []];
    function* noted() {
      for (const [entry, { stamp = '', family = UNSTAMPED, origins }] of items) {
        stamps.push(stamp);
        // What could not be read is tried again, since the cause may have passed. An export may cease to be one.
        families.push(problemsOf(entry).length > 0 || mayHaveOutputs(entry) ? UNSTAMPED : family);
        joined.push(Number(entry.shownIn !== undefined || entry.origins.length > origins.length));
        yield entry;
      }
    }
    let end = 0;
    const stored: StoredScan = {
      id: randomUUID(),
      reader,
      vectors,
      entries: packEntries(noted()),
      stamps: Buffer.from(stamps.join(''), 'latin1'),
      stampEnds: Uint32Array.from(stamps, ({ length }) => {
        end += length;
        return end;
      }),
      families: Float64Array.from(families),
      joined: Uint8Array.from(joined),
    };
    const { entries } = stored;
    const version = entries.prose.length > MOST_PROSE_BYTES ? this.prose.put(entries.prose) : undefined;
    const text = version && this.prose.open(version);
    if (text) [stored.prose, entries.prose] = [version, new Uint8Array()];
    this.blob.put(stored);
    return new RememberedScan(stored, vectors, text);
  }
}
