import { availableParallelism } from 'node:os';
import { writeReceipt } from '../../models/cache';
import type { PreparedModel } from '../../protocol/models';
import type { Gpu } from '../gpu/gpu';
import { type Child, type Remote, resign, startChild } from '../process/child';
import { Crash } from '../process/rpc';
import type { ExtractorProcess } from './extractor-process';

interface ExtractionJob {
  run(extractor: Remote<ExtractorProcess>): Promise<void>;
  reject(error: Error): void;
  /** It was under way when a process died, so it runs alone to show whether it was the cause. */
  suspect?: boolean;
  /** How much of a job's place it takes. */
  weight: number;
}

interface PooledExtractor {
  child: Child<ExtractorProcess>;
  jobs: Set<ExtractionJob>;
  idle?: NodeJS.Timeout;
}

/** With a second picture at hand, a process does not sit waiting for the disk or for a message. */
const JOBS_PER_PROCESS = 2;
const IDLE_MILLISECONDS = 20_000;
const MOST_IN_FOREGROUND = 4;

/** A process for each core, started when there is work. A crash costs the one file that caused it. */
export class ExtractorPool {
  /** How much of the capacity is one core's. */
  readonly share = JOBS_PER_PROCESS + 1;
  private readonly slots = new Set<PooledExtractor>();
  private readonly queue: ExtractionJob[] = [];
  private beside?: ExtractorPool;

  constructor(
    private readonly knows: (content: string) => boolean,
    private readonly background?: boolean,
    private readonly size = availableParallelism(),
    private readonly gpu?: Gpu,
  ) {}

  /** For what the user is waiting to see: processes of their own, which do not give way to indexing. */
  get foreground(): ExtractorPool {
    this.beside ??= new ExtractorPool(this.knows, false, Math.min(this.size, MOST_IN_FOREGROUND));
    return this.beside;
  }

  /** How many jobs keep every process busy. */
  get capacity(): number {
    return this.size * this.share;
  }

  run<Result>(
    work: (extractor: Remote<ExtractorProcess>) => Promise<Result>,
    urgent = false,
    weight = 1,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      const job: ExtractionJob = { run: (extractor) => work(extractor).then(resolve), reject, weight };
      if (urgent) this.queue.unshift(job);
      else this.queue.push(job);
      this.dispatch();
    });
  }

  async close(): Promise<void> {
    this.queue.length = 0;
    const slots = [...this.slots];
    for (const slot of slots) slot.jobs.clear();
    await Promise.all([...slots.map((slot) => this.retire(slot)), this.beside?.close()]);
  }

  private dispatch(): void {
    while (this.queue.length > 0) {
      const [job] = this.queue;
      const slot = this.slotFor(job);
      if (!slot) return;
      this.queue.shift();
      clearTimeout(slot.idle);
      slot.jobs.add(job);
      job
        .run(slot.child.call)
        .catch((error: Error) => this.failed(slot, job, error))
        .finally(() => {
          slot.jobs.delete(job);
          if (slot.jobs.size === 0)
            slot.idle = setTimeout(() => this.retire(slot), IDLE_MILLISECONDS).unref();
          this.dispatch();
        });
    }
  }

  private slotFor(job: ExtractionJob): PooledExtractor | undefined {
    const [least] = [...this.slots]
      .filter(({ jobs }) => ![...jobs].some(({ suspect }) => suspect))
      .sort((a, b) => loadOf(a) - loadOf(b));
    if (least?.jobs.size === 0) return least;
    if (this.slots.size < this.size) return this.start();
    return least && !job.suspect && loadOf(least) < JOBS_PER_PROCESS ? least : undefined;
  }

  private start(): PooledExtractor {
    const local = { knows: this.knows, modelFailed, runOnGpu: this.gpu?.runnerFor(this.size, this.size) };
    const slot: PooledExtractor = {
      child: startChild<ExtractorProcess>('extractor', local, this.background),
      jobs: new Set(),
    };
    if (this.gpu) void slot.child.call.useGpu.asEvent();
    this.slots.add(slot);
    void slot.child.ended.then(() => this.slots.delete(slot));
    return slot;
  }

  private failed(slot: PooledExtractor, job: ExtractionJob, error: Error): void {
    if (!slot.jobs.has(job)) return;
    if (!(error instanceof Crash) || job.suspect) job.reject(error);
    else this.queue.unshift(Object.assign(job, { suspect: true }));
  }

  private retire(slot: PooledExtractor): Promise<unknown> {
    this.slots.delete(slot);
    return slot.child.kill();
  }
}

const loadOf = ({ jobs }: PooledExtractor) => [...jobs].reduce((sum, { weight }) => sum + weight, 0);

/** The next start checks the model, and builds a damaged one again. */
export function markFailed(model: PreparedModel): void {
  try {
    writeReceipt(model, true);
  } catch {
    // The directory has been deleted, so the model is prepared again anyway.
  }
}

/** If the model still fails after the restart, the offline features serve. */
function modelFailed(model: PreparedModel, message: string): Promise<never> {
  markFailed(model);
  resign(`${message}.`);
  // No picture is to take the blame meanwhile.
  return new Promise(() => {});
}
