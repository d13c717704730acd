import { setImmediate } from 'node:timers/promises';
import type { EngineOptions } from '../../protocol/engine';
import { statFile } from '../../store/damage';
import { storePlaces } from '../../store/location';
import { resign } from '../process/child';

const POLL_MILLISECONDS = 1000;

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
  const opened = databases.map((database) => statFile(database)?.ino);
  let committed = statFile(userData)?.mtimeMs;

  async function checkDatabases(): Promise<void> {
    const gone = databases.find((database, place) => statFile(database)?.ino !== opened[place]);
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
    committed = statFile(userData)?.mtimeMs;
    if (committed !== before) userDataChanged();
  }, POLL_MILLISECONDS).unref();
}
