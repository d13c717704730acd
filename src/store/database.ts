import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { open, type RootDatabase } from 'lmdb';

/** MDB_PAGE_NOTFOUND, MDB_CORRUPTED, MDB_VERSION_MISMATCH and MDB_INVALID in lmdb.h. */
const DAMAGE_CODES = new Set([-30797, -30796, -30794, -30793]);

class DamageError extends Error {}

export function isDamage(error: unknown): boolean {
  return error instanceof DamageError || DAMAGE_CODES.has((error as { code: number }).code);
}

/**
 * One lmdb database of bytes. lmdb reports a file of garbage, but kills the process (SIGBUS) on one
 * that was cut short. Its files never shrink, so a note of the size reached tells that case apart.
 */
export class Database {
  private readonly lmdb: RootDatabase<Buffer, Buffer>;
  private readonly dataPath: string;
  private readonly notePath: string;
  private notedSize = 0;

  constructor(directory: string) {
    this.dataPath = join(directory, 'data.mdb');
    this.notePath = join(directory, 'size');
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    const noted = this.readNote();
    const size = this.size();
    if (size === undefined) this.writeNote(0);
    else if (size < noted) throw new DamageError('its file was cut short');
    this.lmdb = open({
      path: directory,
      noSubdir: false,
      encoding: 'binary',
      keyEncoding: 'binary',
      overlappingSync: false,
    });
  }

  get(key: Buffer): Buffer | undefined {
    // Otherwise a read could miss what another process has just committed.
    this.lmdb.resetReadTxn();
    return this.lmdb.getBinary(key);
  }

  /** Inside a transaction only. */
  set(key: Buffer, value: Buffer | undefined): void {
    if (value) this.lmdb.putSync(key, value);
    else this.lmdb.removeSync(key);
  }

  /** Synchronous, since a failure of lmdb's asynchronous commit rejects promises that no caller holds. */
  transaction(work: () => void): void {
    this.lmdb.transactionSync(() => void work());
    const size = this.size();
    if (size !== undefined && size > this.notedSize) this.writeNote(size);
  }

  /** Makes every later opening find the file damaged. */
  condemn(): void {
    this.writeNote(Number.POSITIVE_INFINITY);
  }

  close(): Promise<void> {
    return this.lmdb.close();
  }

  private size(): number | undefined {
    return statSync(this.dataPath, { throwIfNoEntry: false })?.size;
  }

  private readNote(): number {
    try {
      return Number(readFileSync(this.notePath, 'utf8'));
    } catch {
      return 0;
    }
  }

  private writeNote(size: number): void {
    this.notedSize = size;
    try {
      writeFileSync(this.notePath, String(size));
    } catch {
      // A missing or stale note only weakens the check, and must not fail a commit that succeeded.
    }
  }
}
