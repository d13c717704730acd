import { mkdirSync } from 'node:fs';
import { open, type RootDatabase } from 'lmdb';
import { checkFile, noteDamagedFile, noteSoundFile } from './damage';

/** One lmdb database, from bytes to bytes. */
export class Database {
  private readonly lmdb: RootDatabase<Buffer, Buffer>;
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
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    checkFile(options);
    this.lmdb = open(options);
  }

  get(key: Buffer): Buffer | undefined {
    // Otherwise a read could miss what another process has just committed.
    this.lmdb.resetReadTxn();
    return this.lmdb.getBinary(key);
  }

  /** Inside a transaction only. */
  set(key: Buffer, value: Buffer | undefined): void {
    this.written = true;
    if (value) this.lmdb.putSync(key, value);
    else this.lmdb.removeSync(key);
  }

  /** Synchronous, since a failure of lmdb's asynchronous commit rejects promises that no caller holds. */
  transaction(work: () => void): void {
    this.written = false;
    this.lmdb.transactionSync(() => void work());
    if (this.written && !this.condemned) noteSoundFile(this.directory);
  }

  /** Makes the next opening find the file damaged. */
  condemn(): void {
    if (!this.condemned) noteDamagedFile(this.directory);
    this.condemned = true;
  }

  close(): Promise<void> {
    return this.lmdb.close();
  }
}
