import type { GpuRunner } from '../../models/inference';
import { entryOf } from '../../models/registry';
import type { GpuStatus, PreparedModel } from '../../protocol/models';
import { type Child, type Remote, startChild } from '../process/child';
import type { GpuProcess } from './gpu-process';
import { recallRefusal, refusalAfter, refusalPath, rememberRefusal } from './verdict';

interface GpuOptions {
  /** Has the processor work during a trial. Otherwise runs wait for the verdict. */
  background?: boolean;
  /** The status has changed. */
  changed?(): void;
}

interface TriedGraph {
  title: string;
  trial?: Promise<void>;
  passed?: boolean;
  refusal?: string;
}

/** For how long the card may give no answer, in a trial or a run. */
const LIMIT_SECONDS = 60;
const IDLE_MILLISECONDS = 60_000;

class GpuSilence extends Error {}

/**
 * The graphics card, which all of a folder's processes share. They decode their own files and send only tensors, and
 * run whatever the card does not answer. So no failure of the card can cost a file.
 */
export class Gpu {
  private readonly graphs = new Map<string, TriedGraph>();
  /** Each rejects a call that is under way. */
  private readonly calls = new Set<(error: Error) => void>();
  private child?: Child<GpuProcess>;
  private timer?: NodeJS.Timeout;
  private trials = 0;
  private failure?: string;
  private isClosed = false;

  constructor(private readonly options: GpuOptions = {}) {}

  get status(): GpuStatus {
    if (this.failure !== undefined) {
      const message = `The graphics card failed, so the processor runs the models: ${this.failure}.`;
      return { models: [], failed: true, message };
    }
    const graphs = [...this.graphs.values()];
    const refusals = graphs.flatMap(({ title, refusal }) =>
      refusal ? `The processor runs the ${title}, since ${refusal}.` : [],
    );
    return {
      models: graphs.flatMap(({ title, passed }) => (passed ? title : [])),
      ...(refusals.length > 0 && { message: refusals.join(' ') }),
    };
  }

  /** For callers that would otherwise run their graphs on so many cores. It never rejects. */
  runnerFor(cores: number): GpuRunner {
    return async (model, graph, inputs) => {
      const tried = this.tried(model, graph, cores);
      if (this.options.background && this.trials > 0) return 'later';
      await tried.trial;
      if (!tried.passed) return 'never';
      return this.call((gpu) => gpu.run(model, graph, inputs)).catch((error: Error) => {
        this.fail(error);
        return 'never';
      });
    };
  }

  close(): void {
    this.isClosed = true;
    this.stop(new Error('It is closed'));
  }

  private tried(model: PreparedModel, graph: string, cores: number): TriedGraph {
    const key = `${model.files[graph].path} ${cores}`;
    const known = this.graphs.get(key);
    if (known) return known;
    const { title, gpuGraphs } = entryOf(model.id);
    const tried: TriedGraph = { title: Object.keys(gpuGraphs).length > 1 ? `${title} for ${graph}s` : title };
    this.graphs.set(key, tried);
    this.trials++;
    tried.trial = this.judge(model, graph, cores)
      .then(
        (refusal) => void Object.assign(tried, { refusal, passed: refusal === undefined }),
        (error: Error) => this.fail(error),
      )
      .finally(() => {
        this.trials--;
        if (!this.isClosed) this.options.changed?.();
      });
    return tried;
  }

  private async judge(model: PreparedModel, graph: string, cores: number): Promise<string | undefined> {
    const path = refusalPath(model, graph, cores);
    const recalled = recallRefusal(path);
    if (recalled) return recalled;
    try {
      const refusal = refusalAfter(await this.call((gpu) => gpu.trial(model, graph)), cores);
      if (refusal) rememberRefusal(path, refusal);
      return refusal;
    } catch (error) {
      // Any other failure shows quickly, and the user may be about to install a driver.
      if (error instanceof GpuSilence) rememberRefusal(path, 'the graphics card did not finish its trial');
      throw error;
    }
  }

  private call<Result>(job: (gpu: Remote<GpuProcess>) => Promise<Result>): Promise<Result> {
    if (this.isClosed || this.failure !== undefined) return Promise.reject(new Error('It is not in use'));
    this.child ??= startChild<GpuProcess>('gpu');
    const { call } = this.child;
    return new Promise((resolve, reject) => {
      this.calls.add(reject);
      if (this.calls.size === 1) this.watch();
      job(call)
        .then(resolve, reject)
        .finally(() => this.calls.delete(reject) && this.watch());
    });
  }

  /** Calls take turns, so each answer starts the clock for the next one. An idle process gives its memory back. */
  private watch(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => this.stop(new GpuSilence(`it gave no answer for ${LIMIT_SECONDS} s`)),
      this.calls.size > 0 ? 1000 * LIMIT_SECONDS : IDLE_MILLISECONDS,
    ).unref();
  }

  private fail(error: Error): void {
    if (this.isClosed || this.failure !== undefined) return;
    this.failure = error.message.replace(/^The gpu process/, 'its process').replace(/\.$/, '');
    this.stop(new Error(this.failure));
    this.options.changed?.();
  }

  /** Nothing waits for the process to end, since a driver can keep even a killed one alive. */
  private stop(reason: Error): void {
    clearTimeout(this.timer);
    for (const reject of this.calls) reject(reason);
    this.calls.clear();
    void this.child?.kill();
    this.child = undefined;
  }
}
