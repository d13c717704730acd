import type { GraphRun } from '../../models/gpu/trial';
import type { GpuRunner } from '../../models/inference';
import { entryOf, type ModelTensors } from '../../models/registry';
import type { GpuStatus, PreparedModel } from '../../protocol/models';
import { type Child, type Remote, startChild } from '../process/child';
import type { GpuProcess } from './gpu-process';
import {
  isRepeated,
  type ProcessorShare,
  recallRefusal,
  refusalAfter,
  refusalPath,
  rememberRefusal,
} from './verdict';

interface GpuOptions {
  /** Has the processor work during a trial. Otherwise runs wait for the verdict. */
  background?: boolean;
  /** The status has changed. */
  changed?(): void;
}

interface TriedGraph {
  model: PreparedModel;
  graph: string;
  trial?: Promise<void>;
  refusal?: string;
  /** The runs of a trial that was passed, which the card repeats in turn. */
  samples?: GraphRun[];
  /** How many runs have been sent. */
  sent: number;
  /** The latest repetition, and how many runs were sent before it. */
  check?: { after: number; passed: Promise<void> };
}

/** For how long the card may give no answer, in a trial or a run. */
const LIMIT_SECONDS = 60;
const IDLE_MILLISECONDS = 60_000;

class GpuSilence extends Error {}

function titleOf({ model, graph }: TriedGraph): string {
  const { title, gpuGraphs } = entryOf(model.id);
  return Object.keys(gpuGraphs).length > 1 ? `${title} for ${graph}s` : title;
}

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
      const message = `The graphics card cannot be used, so the processor runs the models: ${this.failure}.`;
      return { models: [], failed: true, messages: [message] };
    }
    const graphs = [...this.graphs.values()];
    return {
      models: graphs.filter(({ samples }) => samples).map(titleOf),
      messages: graphs
        .filter(({ refusal }) => refusal)
        .map((tried) => `The processor runs the ${titleOf(tried)}, since ${tried.refusal}.`),
    };
  }

  /** For so many processes, which would otherwise run their graphs on so many cores in all. It never rejects. */
  runnerFor(cores: number, processes = 1): GpuRunner {
    return async (model, graph, inputs) => {
      const tried = this.tried(model, graph, { cores, processes });
      if (this.options.background && this.trials > 0) return 'later';
      await tried.trial;
      if (!tried.samples) return 'never';
      return this.checkedRun(tried, tried.samples, inputs).catch((error: Error) => {
        this.fail(error);
        return 'never';
      });
    };
  }

  close(): void {
    this.isClosed = true;
    this.stop(new Error('It is closed'));
  }

  /**
   * A card may go wrong without a sign, so a result is held until the card has repeated a run of its trial. Calls take
   * turns, so one repetition vouches for all the runs that were sent before it.
   */
  private async checkedRun(
    tried: TriedGraph,
    samples: GraphRun[],
    inputs: ModelTensors,
  ): Promise<ModelTensors> {
    const run = (tensors: ModelTensors) => this.call((gpu) => gpu.run(tried.model, tried.graph, tensors));
    const turn = ++tried.sent;
    const outputs = await run(inputs);
    if (!tried.check || tried.check.after < turn) {
      // With one sample, a card that only hands back its last result would pass.
      const [sample] = samples.reverse();
      const passed = run(sample.inputs).then((repeated) => {
        if (!isRepeated(sample.outputs, repeated))
          throw new Error('its results have changed since its trial');
      });
      tried.check = { after: tried.sent, passed };
    }
    await tried.check.passed;
    return outputs;
  }

  private tried(model: PreparedModel, graph: string, share: ProcessorShare): TriedGraph {
    const key = `${model.files[graph].path} ${share.cores}`;
    const known = this.graphs.get(key);
    if (known) return known;
    const tried: TriedGraph = { model, graph, sent: 0 };
    this.graphs.set(key, tried);
    this.trials++;
    tried.trial = this.judge(tried, share)
      .then(
        (verdict) => void Object.assign(tried, verdict),
        (error: Error) => this.fail(error),
      )
      .finally(() => {
        this.trials--;
        if (!this.isClosed) this.options.changed?.();
      });
    return tried;
  }

  private async judge({ model, graph }: TriedGraph, share: ProcessorShare): Promise<Partial<TriedGraph>> {
    const path = refusalPath(model, graph, share);
    const recalled = recallRefusal(path);
    if (recalled) return { refusal: recalled };
    try {
      const trial = await this.call((gpu) => gpu.trial(model, graph));
      const refusal = refusalAfter(trial, share);
      if (!refusal) return { samples: trial.runs };
      rememberRefusal(path, refusal);
      return { refusal };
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
