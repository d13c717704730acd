import type { Catalogues } from '../../scan/catalogues';
import type { Store } from '../../store/index';
import { collectGarbage } from '../garbage';
import type { Queue } from './extraction-queue';

const MILLISECONDS = 2000;
/** The share of the items that may change before the scan is remembered anew: reading so few again costs less. */
const DRIFT = { atRest: 0.01, whileIndexing: 0.25 };

/** After work, remembers the scan for the next opening, and gives back the memory that the work took. */
export class Tidying {
  private timer?: NodeJS.Timeout;
  private stopped: boolean;

  constructor(
    private readonly sources: Catalogues,
    private readonly queue: Queue,
    private readonly store: Store,
    { captionsOnly = false },
  ) {
    // A command that needs the captions alone is about to end, and would only be held up.
    this.stopped = captionsOnly;
  }

  soon(): void {
    if (!this.stopped) this.timer ??= setTimeout(() => this.tidy(), MILLISECONDS);
  }

  finish(): void {
    this.stopped = true;
    clearTimeout(this.timer);
    this.sources.remember(DRIFT.atRest);
  }

  private tidy(): void {
    this.timer = undefined;
    const { done, total } = this.queue.progress;
    this.sources.remember(done < total ? DRIFT.whileIndexing : DRIFT.atRest);
    this.store.shed();
    if (done === total) collectGarbage();
  }
}
