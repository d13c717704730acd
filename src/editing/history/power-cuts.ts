import fs from 'node:fs';
import { uptime } from 'node:os';
import { attempt } from '../../captions/attempt';
import type { Direction } from '../../protocol/history';
import type { StoreTable, UserData } from '../../store/index';
import { overlap } from '../../store/paths';
import { readWhole, replaceFile } from '../files/atomic-file';
import type { HistoryStore } from './history';
import type { WriteLock } from './write-lock';

/** The writing of a batch's files, which the system may not have put on the disk yet. */
interface Writing {
  batch: string;
  folder: string;
  /** The side of the batch that has the changes: the one that would take this writing back. */
  side: Direction;
  files: number;
  /** In milliseconds since 1970. A writing that was cut short has no end. */
  start: number;
  end?: number;
  checked?: number;
}

/** Linux writes a file out within about half a minute, or ten minutes in laptop mode. */
const ON_DISK_AFTER_MS = 15 * 60_000;
/** Larger batches are checked once, and again only if the machine has restarted. */
const MOST_CHECKED_AGAIN = 1000;
const MOST_WRITINGS = 1000;
/** For a writing with no end: what a slow network drive might take for a file. */
const MS_PER_FILE = 100;

/**
 * A power cut can leave a renamed file on the disk without its bytes. It is then empty or all NUL, and has the time
 * of our writing, which tells it from a file that a person has emptied since.
 */
export class PowerCuts {
  private readonly table: StoreTable<Writing[]>;

  constructor(
    private readonly userData: UserData,
    private readonly lock: WriteLock,
    private readonly history: HistoryStore,
  ) {
    this.table = userData.table('recent-writes');
  }

  /** Call it in the transaction before the files are written, and `end` in the one that writes them. */
  begin(writing: Pick<Writing, 'batch' | 'folder' | 'side' | 'files'>): void {
    if (writing.files > 0)
      this.table.put('', [...this.all(), { ...writing, start: Date.now() }].slice(-MOST_WRITINGS));
  }

  end(batch: string): void {
    const writings = this.all();
    const last = writings.findLast((writing) => writing.batch === batch);
    if (!last || last.end !== undefined) return;
    last.end = Date.now();
    this.table.put('', writings);
  }

  /** Puts back what recent batches in or around a folder have lost, and returns those files. */
  restore(folder: string): string[] {
    const now = Date.now();
    const recent = this.all().filter((each) => overlap(each.folder, folder));
    const isDue = ({ files, checked = 0 }: Writing) =>
      files <= MOST_CHECKED_AGAIN || checked < now - uptime() * 1000;
    const claimed = new Set<string>();
    const restored: string[] = [];
    const finished = new Map<string, Writing | undefined>();
    for (const writing of recent.toReversed()) {
      const losses = isDue(writing) ? this.lossesOf(writing, claimed) : [];
      const mended = losses.length > 0 ? this.mend(writing, losses) : [];
      for (const path of mended) restored.push(path);
      if (mended.length < losses.length) continue;
      if (now > endOf(writing) + ON_DISK_AFTER_MS) finished.set(keyOf(writing), undefined);
      else if (writing.files > MOST_CHECKED_AGAIN && isDue(writing))
        finished.set(keyOf(writing), { ...writing, checked: now });
    }
    if (finished.size > 0) {
      const updated = (writing: Writing) =>
        finished.has(keyOf(writing)) ? (finished.get(keyOf(writing)) ?? []) : writing;
      // With a full disk, the check is only made again.
      attempt(() => this.userData.transaction(() => this.table.put('', this.all().flatMap(updated))));
    }
    return restored;
  }

  /** `claimed` has the files that a later writing has settled. */
  private lossesOf(writing: Writing, claimed: Set<string>): Loss[] {
    const losses: Loss[] = [];
    for (const change of this.history.get(writing.side, writing.batch)?.changes ?? []) {
      const { path } = change;
      const bytes = change.kind === 'write' && change.after;
      if (!bytes || claimed.has(path)) continue;
      const found = bytes.some(Boolean) ? attempt(() => damageAt(path, writing)) : undefined;
      if (found) losses.push({ path, found, bytes });
      if (found || bytes.length === 0) claimed.add(path);
    }
    return losses;
  }

  private mend({ batch, folder, side }: Writing, losses: Loss[]): string[] {
    const mended: string[] = [];
    const prepare = () => {
      this.begin({ batch, folder, side, files: losses.length });
      return losses.map(({ path }) => path);
    };
    // What cannot be put right now must not keep the folder from opening. The next opening tries again.
    attempt(() =>
      this.lock.hold(prepare, (temporaryFor) => {
        for (const { path, found, bytes } of losses) {
          attempt(() => {
            replaceFile(path, found, bytes, temporaryFor(path), {});
            mended.push(path);
          });
        }
        this.end(batch);
      }),
    );
    return mended;
  }

  private all(): Writing[] {
    return this.table.get('') ?? [];
  }
}

interface Loss {
  path: string;
  found: Uint8Array;
  bytes: Uint8Array;
}

const keyOf = ({ batch, start }: Writing) => `${batch} ${start}`;
const endOf = ({ start, end, files }: Writing) => end ?? start + files * MS_PER_FILE;

/** The bytes of a file that a power cut has emptied, or undefined for a sound one. */
function damageAt(path: string, writing: Writing): Uint8Array | undefined {
  const stats = fs.lstatSync(path);
  if (!stats.isFile()) return undefined;
  if (stats.size > 0) {
    const bytes = readWhole(path, stats.size);
    return bytes.some(Boolean) ? undefined : bytes;
  }
  // FAT keeps times in steps of two seconds, and other clocks lag by a tick.
  const [early, late] = stats.mtimeMs % 1000 === 0 ? [2000, 2000] : [20, 1];
  return stats.mtimeMs >= writing.start - early && stats.mtimeMs <= endOf(writing) + late
    ? new Uint8Array()
    : undefined;
}
