import { collectGarbage } from '../garbage';
import type { Queue } from './extraction-queue';
import type { IndexerContext } from './indexer';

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
