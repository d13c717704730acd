import type { Engine, EngineEvents, EngineOptions, Status } from '../../protocol/engine';
import { Crash } from './rpc';

type EngineFactory = (options: EngineOptions, events: EngineEvents) => Engine;

const MOST_RESTARTS = 3;
/** An engine that has been ready for this long starts the count of restarts afresh. */
const PROVEN_MILLISECONDS = 60_000;

const BATCHES = ['edit', 'relocate', 'repair'];

/** An engine that starts again by itself after a crash. Of the calls under way, only `settled` is made again. */
export function supervise(
  start: EngineFactory,
  options: EngineOptions,
  events: Partial<EngineEvents>,
): Engine {
  const supervisor = new Supervisor(start, options, events);
  const own: Partial<Engine> = {
    status: () => supervisor.status(),
    settled: () => supervisor.settled(),
    pause: () => supervisor.pause(),
    resume: () => supervisor.resume(),
    startFrom: (directory) => supervisor.startFrom(directory),
    close: () => supervisor.close(),
  };
  return new Proxy(own as Engine, {
    get(target, name) {
      // With a `then` it would pass for a promise.
      if (name in target || name === 'then' || typeof name === 'symbol') return Reflect.get(target, name);
      return (...args: unknown[]) => supervisor.call(name, args);
    },
  });
}

/** One life of the engine. */
interface EngineRun {
  engine: Engine;
  /** Calls wait for this. */
  usable?: Promise<unknown>;
  readySince?: number;
  /** Resolves once its failure has been dealt with. */
  examined?: Promise<void>;
  ended?: boolean;
  /** Why the one before it ended. */
  after?: Error;
  /** Why it was not started again. */
  verdict?: Error;
}

class Supervisor {
  private current: Promise<EngineRun>;
  private readonly startedFrom: Set<string>;
  private paused = false;
  private wasSettled = false;
  private closed = false;
  private restarts = 0;

  constructor(
    private readonly start: EngineFactory,
    private readonly options: EngineOptions,
    private readonly events: Partial<EngineEvents>,
  ) {
    this.startedFrom = new Set(options.startedFrom);
    this.current = Promise.resolve(this.launch());
  }

  async call(name: string, args: unknown[]): Promise<unknown> {
    const run = await this.current;
    try {
      await run.usable;
      return await Reflect.get(run.engine, name)(...args);
    } catch (error) {
      if (!(error instanceof Crash)) throw error;
      await this.examine(run);
      if (!BATCHES.includes(name)) throw error;
      throw new Error(`${error.message} If part of the batch was written, undo takes it back.`);
    }
  }

  async status(): Promise<Status> {
    const run = await this.current;
    const status = await this.examine(run);
    return run.ended && !this.closed ? this.status() : explained(status, run);
  }

  async settled(): Promise<Status> {
    const run = await this.current;
    try {
      const status = await run.engine.settled();
      this.wasSettled = true;
      return status;
    } catch (error) {
      await this.examine(run);
      if (run.ended && !this.closed) return this.settled();
      throw run.verdict ?? error;
    }
  }

  async pause(): Promise<void> {
    this.paused = true;
    await (await this.current).engine.pause();
  }

  /** Also tries again after a failure. */
  async resume(): Promise<void> {
    this.paused = false;
    const run = await this.current;
    if (!run.verdict) return run.engine.resume();
    this.restarts = 0;
    this.replace(run);
    await this.current;
  }

  async startFrom(directory: string): Promise<void> {
    this.startedFrom.add(directory === '.' ? '' : directory);
    await this.call('startFrom', [directory]);
  }

  async close(): Promise<void> {
    this.closed = true;
    const run = await this.current;
    run.ended = true;
    await run.engine.close();
  }

  private launch(after?: Error): EngineRun {
    const { events } = this;
    const engine = this.start(
      { ...this.options, startedFrom: [...this.startedFrom] },
      {
        status: (status) => void this.hear(run, status),
        changed: () => run.ended || events.changed?.(),
        problems: (problems) => run.ended || events.problems?.(problems),
      },
    );
    const run: EngineRun = { engine, after };
    if (this.paused) engine.pause().catch(() => {});
    // A command that has waited for final answers must not get rough ones from here on.
    if (this.wasSettled && !this.options.background) run.usable = engine.settled();
    run.usable?.catch(() => {});
    return run;
  }

  private async hear(run: EngineRun, status: Status): Promise<void> {
    if (status.phase === 'ready') run.readySince ??= Date.now();
    if (status.phase === 'failed') await this.examine(run);
    if (!run.ended) this.events.status?.(explained(status, run));
  }

  /** Starts the engine again, or gives up, if it has failed. A crash may also have cost just one call. */
  private async examine(run: EngineRun): Promise<Status> {
    const status = await run.engine.status();
    if (status.phase !== 'failed') return status;
    run.examined ??= run.engine.settled().then(
      () => {},
      (failure: Error) => this.decide(run, failure, status),
    );
    await run.examined;
    return status;
  }

  private decide(run: EngineRun, failure: Error, status: Status): void {
    if (this.closed) return;
    if (run.readySince && Date.now() - run.readySince > PROVEN_MILLISECONDS) this.restarts = 0;
    if (!(failure instanceof Crash)) {
      run.verdict = failure;
    } else if (this.restarts++ < MOST_RESTARTS) {
      this.replace(run, failure);
      this.events.status?.({ ...status, phase: 'scanning' });
    } else {
      run.verdict = new Error(
        `${failure.message} Starting again ${MOST_RESTARTS} times did not help. Free some memory or disk space, or clear the cache, and try again.`,
      );
    }
  }

  /** The old engine goes first, so that the new one finds what it was still writing. */
  private replace(run: EngineRun, crash?: Error): void {
    if (run.ended || this.closed) return;
    run.ended = true;
    this.current = run.engine.close().then(() => (this.closed ? run : this.launch(crash)));
    this.events.problems?.([]);
  }
}

function explained(status: Status, { verdict, after }: EngineRun): Status {
  const cause = status.phase === 'scanning' ? after : verdict;
  return cause ? { ...status, message: cause.message } : status;
}
