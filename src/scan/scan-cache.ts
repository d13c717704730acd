import { randomUUID } from 'node:crypto';
import { type Entry, problemsOf } from '../captions/entry';
import { type Blob, blobAt } from '../store/blobs';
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
  ) {
    super(stored.entries, stored.vectors === vectors);
    this.id = stored.id;
    this.isRicher = vectors === undefined && stored.vectors !== undefined;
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

/** Where the cache keeps a folder's last scan. The worker reads it too, while the indexer checks it. */
export class ScanCache {
  private readonly blob: Blob<StoredScan>;

  constructor(
    { folder, include = [], exclude = [], encoding = '', confined = false }: ScanOptions,
    private readonly remembering: ScanCacheKey,
  ) {
    this.blob = blobAt(remembering.store, ['scan', folder, include, exclude, encoding, confined]);
  }

  get(): RememberedScan {
    const { reader, vectors } = this.remembering;
    const stored = this.blob.get();
    return stored?.reader === reader ? new RememberedScan(stored, vectors) : NO_SCAN;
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
    this.blob.put(stored);
    return new RememberedScan(stored, vectors);
  }
}
