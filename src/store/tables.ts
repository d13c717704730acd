import { hash } from 'node:crypto';
import type { Database } from './database';
import { decodeValue, encodeValue } from './values';

export interface StoreTable<V> {
  /** Sees this process's writes at once, and another's when they are committed. */
  get(key: string): V | undefined;
  /** Resolves when the value is on disk. Nobody has to wait: an ignored failure is no unhandled rejection. */
  put(key: string, value: V): Promise<unknown>;
  remove(key: string): Promise<unknown>;
  /** The committed values whose keys are under 500 characters. */
  values(): V[];
}

/** lmdb takes keys of up to 1,978 bytes, and a UTF-16 unit is at most 3 bytes of UTF-8. */
const MAX_KEY_LENGTH = 600;

function storedKey(table: string, key: string): string {
  const whole = JSON.stringify([table, key]);
  return whole.length <= MAX_KEY_LENGTH ? whole : hash('sha256', whole);
}

/** Named tables in one database. The writes of one turn of the event loop share a commit. */
export class StoreTables {
  private pending = new Map<string, Buffer | undefined>();
  private nextCommit: Promise<void> | undefined;
  private inTransaction = false;

  constructor(
    private readonly database: Database,
    /** It throws, or else a read finds nothing and a write is dropped. */
    private readonly onFailure: (error: unknown) => void,
  ) {}

  table<V>(name: string): StoreTable<V> {
    return {
      get: (key) => this.read(storedKey(name, key)) as V | undefined,
      put: (key, value) => this.write(storedKey(name, key), encodeValue(value)),
      remove: (key) => this.write(storedKey(name, key), undefined),
      values: () => this.readAll(`[${JSON.stringify(name)},`) as V[],
    };
  }

  transaction<T>(work: () => T): T {
    if (this.inTransaction) return work();
    const earlier = this.pending;
    let outcome: { result: T } | { error: unknown } | undefined;
    this.pending = new Map();
    this.inTransaction = true;
    try {
      this.database.transaction(() => {
        this.store(earlier);
        try {
          outcome = { result: work() };
        } catch (error) {
          outcome = { error };
          return;
        }
        this.store(this.pending);
      });
      earlier.clear();
    } catch (error) {
      outcome = { error };
      this.onFailure(error);
    } finally {
      this.pending = earlier;
      this.inTransaction = false;
    }
    if (outcome && 'result' in outcome) return outcome.result;
    throw outcome?.error;
  }

  shed(): void {
    this.database.shed();
  }

  async close(): Promise<void> {
    try {
      await this.nextCommit;
    } finally {
      await this.database.close();
    }
  }

  private read(key: string): unknown {
    try {
      const bytes = this.pending.has(key) ? this.pending.get(key) : this.database.get(Buffer.from(key));
      return bytes && decodeValue(bytes);
    } catch (error) {
      return this.onFailure(error);
    }
  }

  private readAll(prefix: string): unknown[] {
    try {
      return this.database.startingWith(Buffer.from(prefix)).map(decodeValue);
    } catch (error) {
      this.onFailure(error);
      return [];
    }
  }

  private write(key: string, bytes: Buffer | undefined): Promise<void> {
    this.pending.set(key, bytes);
    if (!this.nextCommit) {
      this.nextCommit = new Promise((resolve) => setImmediate(resolve)).then(() => this.commit());
      this.nextCommit.catch(() => {});
    }
    return this.nextCommit;
  }

  private commit(): void {
    const writes = this.pending;
    this.pending = new Map();
    this.nextCommit = undefined;
    try {
      if (writes.size > 0) this.database.transaction(() => this.store(writes));
    } catch (error) {
      this.onFailure(error);
    }
  }

  private store(writes: Map<string, Buffer | undefined>): void {
    for (const [key, bytes] of writes) this.database.set(Buffer.from(key), bytes);
  }
}
