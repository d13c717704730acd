import { setImmediate } from 'node:timers/promises';
import type { GpuRunner } from '../../models/inference';
import type { PreparedModel } from '../../protocol/models';
import { sendAbortable } from '../../protocol/transport';
import { markFailed } from '../indexer/extractor-pool';
import { type Child, startChild } from '../process/child';
import { Crash } from '../process/rpc';
import type { WriterProcess, WritingStep } from './writer-process';

/** Longer than a pause for thought, since loading the model again takes seconds. */
const IDLE_MILLISECONDS = 120_000;

interface WaitingStep {
  urgent: boolean;
  run(): Promise<void>;
}

/** Sends steps to the writing model's process one at a time. The process starts on demand, and ends when idle. */
export class StepRunner {
  private running?: { child: Child<WriterProcess>; model: PreparedModel };
  private readonly waiting: WaitingStep[] = [];
  private isBusy = false;
  private isClosed = false;
  private idle?: NodeJS.Timeout;

  constructor(private readonly runOnGpu?: GpuRunner) {}

  /** The model that is in memory, if one is. */
  get model(): PreparedModel | undefined {
    return this.running?.model;
  }

  /** An aborted step is rejected at once, though the process may have to finish a run. */
  next(model: PreparedModel, step: WritingStep, urgent: boolean, signal?: AbortSignal) {
    let abort = () => {};
    return new Promise<Float32Array[]>((resolve, reject) => {
      signal?.throwIfAborted();
      abort = () => reject(signal?.reason);
      signal?.addEventListener('abort', abort);
      this.waiting.push({ urgent, run: () => this.send(model, step, signal).then(resolve, reject) });
      if (!this.isBusy) void this.drain();
    }).finally(() => signal?.removeEventListener('abort', abort));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.end();
  }

  private async drain(): Promise<void> {
    this.isBusy = true;
    clearTimeout(this.idle);
    while (this.waiting.length > 0) {
      const first = this.waiting.findIndex(({ urgent }) => urgent);
      await this.waiting.splice(Math.max(first, 0), 1)[0].run();
      // An urgent caller gets the time to ask for its next token, before another's picture takes seconds.
      await setImmediate();
    }
    this.isBusy = false;
    this.idle = setTimeout(() => this.end(), IDLE_MILLISECONDS).unref();
  }

  private async send(model: PreparedModel, step: WritingStep, signal?: AbortSignal): Promise<Float32Array[]> {
    signal?.throwIfAborted();
    if (this.isClosed) throw new Error('The collection is closed.');
    const { next, abort } = (this.running ?? this.start(model)).child.call;
    const reply = await sendAbortable(signal, (id) => next(model, step, id), abort).catch((error) => {
      if (!(error instanceof Crash)) throw error;
      return { failure: `${error.message} It may have too little memory` };
    });
    if (Array.isArray(reply)) return reply;
    // Its files are checked before the next use, and until then no keystroke starts it again.
    markFailed(model);
    await this.end();
    throw new Error(`The writing model stopped. ${reply.failure}.`);
  }

  private start(model: PreparedModel) {
    const { runOnGpu } = this;
    const running = { child: startChild<WriterProcess>('writer', { runOnGpu }), model };
    if (runOnGpu) void running.child.call.useGpu.asEvent();
    void running.child.ended.then(() => {
      if (this.running === running) this.running = undefined;
    });
    this.running = running;
    return running;
  }

  private async end(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    await running?.child.kill();
  }
}
