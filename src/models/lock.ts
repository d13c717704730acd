import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';

const POLL_MILLISECONDS = 200;
const RENEWAL_MILLISECONDS = 5000;

interface LockOptions {
  /** After so many milliseconds, a dead process's lock is taken over. The default is 10 s. */
  stale?: number;
  signal?: AbortSignal;
  /** Called again and again while another process has the lock. */
  waiting?(): void;
}

/** Gives the function that releases the lock. */
export async function waitForLock(path: string, { stale = 10_000, signal, waiting }: LockOptions) {
  for (;;) {
    try {
      // Losing the lock, as when a laptop sleeps, means at worst that the work is done twice.
      const release = await lock(path, {
        realpath: false,
        stale,
        update: RENEWAL_MILLISECONDS,
        onCompromised() {},
      });
      return () => release().catch(() => {});
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
    }
    waiting?.();
    await sleep(POLL_MILLISECONDS, undefined, { signal });
  }
}
