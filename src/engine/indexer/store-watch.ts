import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { EngineOptions } from '../../protocol/engine';
import { storePlaces } from '../../store/location';
import { resign } from '../child';

const POLL_MILLISECONDS = 1000;

const fileOf = (database: string) => statSync(join(database, 'data.mdb'), { throwIfNoEntry: false });

/**
 * Follows what other processes do to the store, which must be open already. `userDataChanged` hears of their
 * rules, dismissals and review marks. A database that was deleted lives on for this process alone, so it
 * resigns, once its writes have `finished`.
 */
export function watchStore(
  options: EngineOptions,
  { userDataChanged, finished }: { userDataChanged(): void; finished(): Promise<unknown> },
): void {
  const { cache, userData } = storePlaces(options.store);
  const databases = options.captionsOnly ? [userData] : [userData, cache];
  const opened = databases.map((database) => fileOf(database)?.ino);
  let committed = fileOf(userData)?.mtimeMs;

  async function checkDatabases(): Promise<void> {
    const gone = databases.find((database, place) => fileOf(database)?.ino !== opened[place]);
    if (!gone) return;
    await setImmediate();
    await finished();
    await setImmediate();
    resign(`${gone} was deleted while in use.`);
  }

  // With each call too, so that no result rests on an analyst that found the cache empty.
  process.on('message', checkDatabases);
  setInterval(() => {
    void checkDatabases();
    const before = committed;
    committed = fileOf(userData)?.mtimeMs;
    if (committed !== before) userDataChanged();
  }, POLL_MILLISECONDS).unref();
}
