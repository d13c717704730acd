/** Opens the store: the cache, and the user's data. */

import { rmSync } from 'node:fs';
import { constants } from 'node:os';
import { isDamage } from './damage';
import { Database } from './database';
import { storePlaces } from './location';
import { sweep } from './sweep';
import { type StoreTable, StoreTables } from './tables';

/** What can be computed again. A value that cannot be read is missing; one that cannot be written is dropped. */
export interface Cache {
  table<V>(name: string): StoreTable<V>;
}

/** What cannot be computed again. Every failure is an error. */
export interface UserData {
  table<V>(name: string): StoreTable<V>;
  /**
   * Runs synchronous `work` while no other process can write. Its writes are on disk when this
   * returns, or none of them is if it throws.
   */
  transaction<T>(work: () => T): T;
}

export interface Store {
  cache: Cache;
  userData: UserData;
  /** The directory for pictures that the user has thrown away. We never empty it. */
  trash: string;
  /** Gives back the memory that reading the cache has taken. */
  shed(): void;
  /** Commits what is pending. */
  close(): Promise<void>;
}

const CACHE_VERSION = '1';
const USER_DATA_VERSION = '1';
const VERSION_KEY = Buffer.from('version');
/** The links of a folder that was deleted or forgotten go after 90 days. */
const UNUSED_BLOB_MILLISECONDS = 90 * 24 * 3600 * 1000;

class VersionError extends Error {}

/** Loads native code: for child processes only. Any number of them may share a directory. */
export function openStore(directory?: string): Store {
  const places = storePlaces(directory);
  const userData = openUserData(places.userData);
  const cache = openCache(places.cache);
  sweep(places.blobs, UNUSED_BLOB_MILLISECONDS);
  return {
    cache,
    userData,
    trash: places.trash,
    shed: () => cache.shed(),
    async close() {
      await Promise.all([cache.close(), userData.close()]);
    },
  };
}

function openVersioned(directory: string, version: string): Database {
  const database = new Database(directory);
  try {
    database.transaction(() => {
      const found = database.get(VERSION_KEY)?.toString();
      if (found === undefined) database.set(VERSION_KEY, Buffer.from(version));
      else if (found !== version) throw new VersionError(found);
    });
    return database;
  } catch (error) {
    void database.close();
    throw error;
  }
}

function unusable(subject: string, error: unknown): Error {
  const { code, message } = error as { code?: string | number; message: string };
  // lmdb gives the number of an error, and Node its name.
  if (code === 'ENOSPC' || code === constants.errno.ENOSPC)
    return new Error(`${subject} cannot be used: the disk is full. Free some space, or name another store.`);
  const [cause] = message.split(': Attempting to');
  return new Error(
    `${subject} cannot be used: ${cause}. Name a store on a local disk that you may write to.`,
  );
}

function openUserData(directory: string): StoreTables {
  function fail(error: unknown): never {
    const { message } = error as Error;
    const subject = `The undo history and other user data in ${directory}`;
    if (error instanceof VersionError) {
      throw new Error(`${subject} come from a newer Captionwalk (format ${message}). Update Captionwalk.`);
    }
    if (isDamage(error)) {
      throw new Error(
        `${subject} are damaged (${message}). Restore that folder from a backup, or move it away to start afresh.`,
      );
    }
    throw unusable(subject, error);
  }
  try {
    return new StoreTables(openVersioned(directory, USER_DATA_VERSION), fail);
  } catch (error) {
    fail(error);
  }
}

function openCache(directory: string): StoreTables {
  let database: Database;
  try {
    database = openVersioned(directory, CACHE_VERSION);
  } catch (error) {
    if (!(error instanceof VersionError || isDamage(error)))
      throw unusable(`The cache in ${directory}`, error);
    rmSync(directory, { recursive: true, force: true });
    database = openVersioned(directory, CACHE_VERSION);
  }
  return new StoreTables(database, (error) => {
    if (isDamage(error)) database.condemn();
  });
}

export type { StoreTable } from './tables';
