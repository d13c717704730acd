import { resolve } from 'node:path';
import { type Connection, type MethodName, policyOf } from '../../protocol/calls';
import type { EngineEvents, EngineOptions, Status } from '../../protocol/engine';
import { Crash } from './rpc';

const MOST_RESTARTS = 3;
/** An engine that has been ready for this long starts the count of restarts afresh. */
const PROVEN_MILLISECONDS = 60_000;

/** One life of the engine. */
interface EngineRun {
  call: Connection;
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

/** Starts the engine again after a crash of its thread or of any of its processes. No write is ever repeated. */
export class Supervisor {
  private current: Promise<EngineRun>;
  /** With `paused`, what the caller has asked for so far, which the next run starts from. */
  private readonly options: EngineOptions;
  private paused = false;
  private wasSettled = false;
  private closed = false;
  private restarts = 0;

  constructor(
    private readonly connect: (options: EngineOptions, events: EngineEvents) => Connection,
    { folder, store, ...options }: EngineOptions,
    private readonly events: Partial<EngineEvents>,
  ) {
    this.options = { ...options, folder: resolve(folder), store: store && resolve(store) };
    this.current = Promise.resolve(this.launch());
  }

  readonly call: Connection = async (method, args = [], options) => {
    const { waits, writes, retried } = policyOf(method);
    this.remember(method, args);
    const run = await this.current;
    if (method === 'status') return { value: await this.status() };
    if (method === 'close') run.ended = true;
    if (method === 'resume' && run.verdict) {
      this.restarts = 0;
      this.replace(run);
      return this.current.then(() => ({ value: undefined }));
    }
    try {
      if (waits !== 'nothing') await run.usable;
      const reply = await run.call(method, args, options);
      if (method === 'settled') this.wasSettled = true;
      return reply;
    } catch (error) {
      if (retried || error instanceof Crash) await this.examine(run);
      if (retried && run.ended && !this.closed) return this.call(method, args, options);
      if (error instanceof Crash && writes === 'batch')
        throw new Error(`${error.message} If part of the batch was written, undo takes it back.`);
      throw (retried && run.verdict) || error;
    }
  };

  private remember(method: MethodName, [directory]: unknown[] | Uint8Array): void {
    if (method === 'pause' || method === 'resume') this.paused = method === 'pause';
    if (method === 'close') this.closed = true;
    if (method === 'startFrom')
      this.options.startedFrom = [
        ...(this.options.startedFrom ?? []),
        directory === '.' ? '' : `${directory}`,
      ];
  }

  private async status(): Promise<Status> {
    const run = await this.current;
    const status = await this.examine(run);
    return run.ended && !this.closed ? this.status() : explained(status, run);
  }

  private launch(after?: Error): EngineRun {
    const { events } = this;
    const call = this.connect(
      { ...this.options },
      {
        status: (status) => void this.hear(run, status),
        changed: () => run.ended || events.changed?.(),
        problems: (problems) => run.ended || events.problems?.(problems),
        admitServer: async (origin) => events.admitServer?.(origin),
        serverWantsKey: (origin) => events.serverWantsKey?.(origin),
      },
    );
    const run: EngineRun = { call, after };
    if (this.paused) call('pause').catch(() => {});
    // A command that has waited for final answers must not get rough ones from here on.
    if (this.wasSettled && !this.options.background) run.usable = call('settled');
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
    const status = (await run.call('status')).value as Status;
    if (status.phase !== 'failed') return status;
    run.examined ??= run.call('settled').then(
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
    this.current = run.call('close').then(() => (this.closed ? run : this.launch(crash)));
    this.events.problems?.([]);
  }
}

function explained(status: Status, { verdict, after }: EngineRun): Status {
  const cause = status.phase === 'scanning' ? after : verdict;
  return cause ? { ...status, message: cause.message } : status;
}
