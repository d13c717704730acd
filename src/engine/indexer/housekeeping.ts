/** What the indexer does between calls. */

import { setImmediate } from 'node:timers/promises';
import type { EngineOptions } from '../../protocol/engine';
import { statFile } from '../../store/damage';
import { storePlaces } from '../../store/location';
import { collectGarbage } from '../garbage';
import { resign } from '../process/child';
import type { Queue } from './extraction-queue';
import type { IndexerContext } from './indexer';

const POLL_MILLISECONDS = 1000;

/**
 * Follows what other processes do to the store, which must be open already. `userDataChanged` hears of their
 * rules, dismissals and review marks. A database that was deleted lives on for this process alone, so it
 * resigns, once its writes have `finished`.
 */
export function watchStore(
  options: EngineOptions,
  userDataChanged: () => void,
  finished: () => Promise<unknown>,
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

const MILLISECONDS = 2000;
/** The share of the items that may change before the scan is remembered anew: reading so few again costs less. */
const DRIFT = { atRest: 0.01, whileIndexing: 0.25 };

/** After work, remembers the scan for the next opening, and gives back the memory that the work took. */
export class Tidying {
  private timer?: NodeJS.Timeout;
  private stopped?: boolean;

  constructor(
    private readonly context: IndexerContext,
    private readonly queue: Queue,
  ) {
    // A command that needs the captions alone is about to end, and would only be held up.
    this.stopped = context.options.captionsOnly;
  }

  soon(): void {
    if (!this.stopped) this.timer ??= setTimeout(() => this.tidy(), MILLISECONDS);
  }

  finish(): void {
    this.stopped = true;
    clearTimeout(this.timer);
    this.context.sources.remember(DRIFT.atRest);
  }

  private tidy(): void {
    this.timer = undefined;
    const { done, total } = this.queue.progress;
    this.context.sources.remember(done < total ? DRIFT.whileIndexing : DRIFT.atRest);
    this.context.store.shed();
    if (done === total) collectGarbage();
  }
}
