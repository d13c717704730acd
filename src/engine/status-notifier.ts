import { isDeepStrictEqual } from 'node:util';
import { LARGE } from '../collection/snapshot';
import type { EngineEvents, Problem, Status } from '../protocol/engine';
import { collectGarbage } from './garbage';

interface News {
  status: Status;
  problems: Problem[];
  /** Differs whenever answers may. */
  revisions: unknown[];
}

const MILLISECONDS = 150;

/** Tells listeners what has changed, a few times a second at most. */
export class StatusNotifier {
  private told: Partial<News> = { problems: [] };
  private timer?: NodeJS.Timeout;
  private closed = false;

  constructor(
    private readonly events: Partial<EngineEvents>,
    private readonly news: () => News,
  ) {}

  soon(): void {
    if (!this.closed) this.timer ??= setTimeout(() => this.announce(), MILLISECONDS);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  private announce(): void {
    this.timer = undefined;
    const [before, now] = [this.told, this.news()];
    this.told = now;
    // A large folder's garbage is collected once it is ready, and those who were waiting have their answers.
    if (now.status.phase === 'ready' && before.status?.phase !== 'ready' && now.status.items > LARGE)
      setTimeout(collectGarbage, 300).unref();
    if (!isDeepStrictEqual(now.status, before.status)) this.events.status?.(now.status);
    if (!isDeepStrictEqual(now.problems, before.problems)) this.events.problems?.(now.problems);
    if (!isDeepStrictEqual(now.revisions, before.revisions)) this.events.changed?.();
  }
}
