import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { open, type RootDatabase } from 'lmdb';
import { checkFile, noteDamagedFile, noteSoundFile, statFile } from './damage';
import { makeDirectory } from './make-directory';

/** Twice what the files of a new database take. */
const ROOM_BYTES = 128 * 1024;

/** lmdb maps its new lock files without filling them, which on a full disk kills the process (SIGBUS). */
function checkRoom(directory: string): void {
  const probe = join(directory, 'room');
  try {
    writeFileSync(probe, Buffer.alloc(ROOM_BYTES));
  } finally {
    rmSync(probe, { force: true });
  }
}

const optionsFor = (path: string) =>
  ({ path, noSubdir: false, encoding: 'binary', keyEncoding: 'binary', overlappingSync: false }) as const;

/** One lmdb database, from bytes to bytes. */
export class Database {
  private lmdb: RootDatabase<Buffer, Buffer>;
  /**
   * An empty database whose write lock keeps openings and commits apart. Opening an lmdb (3.5) file
   * resets the transaction counter that processes share, and corrupts a commit made in that moment.
   */
  private readonly gate: RootDatabase;
  private readonly inode?: number;
  private written = false;
  private condemned = false;
  private closed = false;

  constructor(private readonly directory: string) {
    const options = optionsFor(directory);
    makeDirectory(directory, 0o700);
    if (!statFile(directory)) checkRoom(directory);
    this.gate = open({ path: join(directory, 'gate.mdb'), noSubdir: true, overlappingSync: false });
    try {
      this.lmdb = this.gate.transactionSync(() => {
        checkFile(options);
        return open<Buffer, Buffer>(options);
      });
    } catch (error) {
      void this.gate.close();
      throw error;
    }
    this.inode = statFile(directory)?.ino;
  }

  get(key: Buffer): Buffer | undefined {
    // Otherwise a read could miss what another process has just committed.
    this.lmdb.resetReadTxn();
    return this.lmdb.getBinary(key);
  }

  startingWith(prefix: Buffer): Buffer[] {
    this.lmdb.resetReadTxn();
    const end = Buffer.concat([prefix, Buffer.of(0xff)]);
    return Array.from(this.lmdb.getRange({ start: prefix, end }), ({ value }) => value);
  }

  /** Inside a transaction only. */
  set(key: Buffer, value: Buffer | undefined): void {
    this.written = true;
    if (value) this.lmdb.putSync(key, value);
    else this.lmdb.removeSync(key);
  }

  /** Synchronous, since a failure of lmdb's asynchronous commit rejects promises that no caller holds. */
  transaction(work: () => void): void {
    this.gate.transactionSync(() => {
      this.written = false;
      this.lmdb.transactionSync(() => void work());
      if (this.written && !this.condemned) noteSoundFile(this.directory);
    });
  }

  /** Maps the file afresh, unless it was deleted. Pages that were read count as this process's memory until then. */
  shed(): void {
    if (this.closed || statFile(this.directory)?.ino !== this.inode) return;
    this.gate.transactionSync(() => {
      // With no asynchronous reads or writes, it closes at once.
      void this.lmdb.close();
      this.lmdb = open<Buffer, Buffer>(optionsFor(this.directory));
    });
  }

  /** Makes the next opening find the file damaged. */
  condemn(): void {
    if (!this.condemned) noteDamagedFile(this.directory);
    this.condemned = true;
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([this.lmdb.close(), this.gate.close()]);
  }
}
