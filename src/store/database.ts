import { join } from 'node:path';
import { open, type RootDatabase } from 'lmdb';
import { checkFile, noteDamagedFile, noteSoundFile } from './damage';
import { makeDirectory } from './make-directory';

/** One lmdb database, from bytes to bytes. */
export class Database {
  private readonly lmdb: RootDatabase<Buffer, Buffer>;
  /**
   * An empty database whose write lock keeps openings and commits apart. Opening an lmdb (3.5) file
   * resets the transaction counter that processes share, and corrupts a commit made in that moment.
   */
  private readonly gate: RootDatabase;
  private written = false;
  private condemned = false;

  constructor(private readonly directory: string) {
    const options = {
      path: directory,
      noSubdir: false,
      encoding: 'binary',
      keyEncoding: 'binary',
      overlappingSync: false,
    } as const;
    makeDirectory(directory, 0o700);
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

  /** Makes the next opening find the file damaged. */
  condemn(): void {
    if (!this.condemned) noteDamagedFile(this.directory);
    this.condemned = true;
  }

  async close(): Promise<void> {
    await Promise.all([this.lmdb.close(), this.gate.close()]);
  }
}
