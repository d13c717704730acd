/** A local disk is read fastest one file at a time, and a network drive many at a time. This tells which it is. */

import type { FetchKind, FetchRequest, FetchResult } from './fetches';

/** Makes many requests at once, and returns when all are answered. One that fails has no result. */
export type FetchAll = <Kind extends FetchKind>(
  kind: Kind,
  requests: (FetchRequest<Kind> | undefined)[],
) => (FetchResult<Kind> | undefined)[];

/** A local disk answers from memory in under a tenth of this, and a server next door takes about this long. */
const SLOW_MILLISECONDS = 0.2;
/** By how many the slow steps must outnumber the quick ones, since a busy machine delays the odd step too. */
const SLOW_STEPS = 12;
/** Enough to keep every thread busy, and few enough that their sidecars take little memory. */
const BATCH = 512;
/** Fewer are read in the time that it takes to set about fetching them. */
const FEWEST_FETCHED = 8;

/** One kind of step in a scan, such as listing a directory, and what has been seen of its pace. */
export class ReadAhead<Job, Kind extends FetchKind> {
  private slowSteps = 0;
  private sinceSlow?: { time: number; usage: NodeJS.CpuUsage };
  private waitsForDisk = false;

  constructor(
    private readonly fetchAll: FetchAll | undefined,
    private readonly kind: Kind,
    private readonly requestFor: (job: Job) => FetchRequest<Kind> | undefined,
  ) {}

  /** Gives the jobs in order. Once the caller is seen to wait for the disk, each comes with what it will read. */
  *of(jobs: Iterable<Job>): Iterable<[Job, FetchResult<Kind>?]> {
    let batch: Job[] = [];
    let time = performance.now();
    for (const job of jobs) {
      if (!this.waitsForDisk) {
        yield [job];
        time = this.timeStep(time);
      } else if (batch.push(job) === BATCH) {
        yield* this.fetched(batch);
        batch = [];
      }
    }
    yield* this.fetched(batch);
  }

  private fetched(batch: Job[]): [Job, FetchResult<Kind>?][] {
    const results =
      batch.length < FEWEST_FETCHED ? [] : this.fetchAll?.(this.kind, batch.map(this.requestFor));
    return batch.map((job, place) => [job, results?.[place]]);
  }

  private timeStep(start: number): number {
    const time = performance.now();
    this.slowSteps = time - start > SLOW_MILLISECONDS ? this.slowSteps + 1 : Math.max(this.slowSteps - 1, 0);
    if (this.slowSteps === 0) this.sinceSlow = undefined;
    else this.sinceSlow ??= { time, usage: process.cpuUsage() };
    if (this.sinceSlow && this.slowSteps === SLOW_STEPS) {
      // A step that is slow because it parses much would gain nothing.
      const { user, system } = process.cpuUsage(this.sinceSlow.usage);
      this.waitsForDisk = (user + system) / 1000 < (time - this.sinceSlow.time) / 2;
      this.slowSteps = 0;
      this.sinceSlow = undefined;
    }
    return time;
  }
}
