import { getHeapStatistics } from 'node:v8';

/** Less than this is not worth the pause, which is about a millisecond for each megabyte in use. */
const LEAST_GROWTH = 64 * 2 ** 20;

const held = () => {
  const { total_physical_size, external_memory } = getHeapStatistics();
  return total_physical_size + external_memory;
};
let afterLast = 0;

/**
 * Gives this thread's garbage back to the system, if it holds much more than after the last time. Left to itself,
 * V8 keeps what a scan or a cold index took, and only its inspector offers a collection that also compacts.
 * With the captions of 100,000 items, a process held 224 MB when idle, 203 MB after `gc()` and 170 MB after this.
 */
export function collectGarbage(): void {
  if (held() < afterLast + LEAST_GROWTH) return;
  afterLast = Number.POSITIVE_INFINITY;
  const { Session }: typeof import('node:inspector') = require('node:inspector');
  const session = new Session();
  session.connect();
  session.post('HeapProfiler.collectGarbage', () => {
    afterLast = held();
    setImmediate(() => session.disconnect());
  });
}
