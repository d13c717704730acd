/** Runs every model. ONNX Runtime can crash, and aborts a process whose thread is ended, so this runs in children. */
import { readFileSync } from 'node:fs';
import { setImmediate as afterMessages } from 'node:timers/promises';
import type { InferenceSession } from 'onnxruntime-node';
import { ModelError } from '../features/kinds';
import type { PreparedModel } from '../protocol/models';
import { isIntact } from './cache';
import { forWebGpu } from './gpu/webgpu-graph';
import { entryOf, type ModelRuntime, type ModelTensors } from './registry';

export interface InferenceOptions {
  /** The user is waiting for this input, so it goes before all others, and never queues for a graphics card. */
  urgent?: boolean;
  signal?: AbortSignal;
}

/** Runs a graph on the graphics card, in another process. With `later` or `never`, the caller has to run it. */
export type GpuRunner = (
  model: PreparedModel,
  graph: string,
  inputs: ModelTensors,
) => Promise<ModelTensors | 'later' | 'never'>;

interface InferenceSettings {
  threads: number;
  idleMilliseconds: number;
  /** For the graphics card's own process. */
  webgpu?: boolean;
}

interface InferenceJob extends InferenceOptions {
  model: PreparedModel;
  input: unknown;
  /** It was in a batch that failed, so it runs alone to show whether it was the cause. */
  alone?: boolean;
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

/** A graph loaded, and then failed on an input. */
export class RunError extends Error {}

/** In indexing, each core has a process of its own. */
const INDEXING: InferenceSettings = { threads: 1, idleMilliseconds: 20_000 };

const SESSION_OPTIONS = {
  interOpNumThreads: 1,
  // Failures reach the caller as errors.
  logSeverityLevel: 4,
  // A thread that spins while it waits for work takes a core from other programs.
  extra: { session: { intra_op: { allow_spinning: '0' } } },
} as const;

export async function loadRuntime() {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  return import('onnxruntime-node');
}

export class InferenceService {
  gpu?: GpuRunner;
  /** The paths of the graphs that the graphics card will never run. */
  private readonly declined = new Set<string>();
  private queue: InferenceJob[] = [];
  private running = false;
  private readonly sessions = new Map<string, { session: InferenceSession; idle: NodeJS.Timeout }>();

  constructor(private readonly settings = INDEXING) {}

  /** Rejects with a `ModelError` if the model is at fault, and with any other error if the input may be. */
  async infer<Output>(model: PreparedModel, raw: unknown, options: InferenceOptions = {}): Promise<Output> {
    const { urgent, signal } = options;
    const input = await entryOf(model.id).preprocess(raw, this.runtimeFor(model, [signal]));
    signal?.throwIfAborted();
    let cancel = () => {};
    return new Promise<Output>((resolve, reject) => {
      cancel = () => reject(signal?.reason);
      signal?.addEventListener('abort', cancel);
      this.queue[urgent ? 'unshift' : 'push']({ model, input, urgent, signal, resolve, reject });
      if (!this.running) void this.drain();
    }).finally(() => signal?.removeEventListener('abort', cancel));
  }

  private async drain(): Promise<void> {
    this.running = true;
    while (this.queue.length > 0) {
      // A run blocks the process, so new inputs and cancellations can only arrive between runs.
      await afterMessages();
      const waiting = this.queue.filter(({ signal }) => !signal?.aborted);
      if (waiting.length === 0) break;
      const [{ model, alone }] = waiting;
      const batch = waiting
        .filter((job) => job.model.cacheKey === model.cacheKey)
        .slice(0, alone ? 1 : entryOf(model.id).batchSize);
      this.queue = waiting.filter((job) => !batch.includes(job));
      await this.runBatch(model, batch);
    }
    this.queue = [];
    this.running = false;
  }

  private async runBatch(model: PreparedModel, batch: InferenceJob[]): Promise<void> {
    const [inputs, signals] = [batch.map(({ input }) => input), batch.map(({ signal }) => signal)];
    try {
      const gpu = batch.some(({ urgent }) => urgent) ? undefined : this.gpu;
      const outputs = await entryOf(model.id).run(inputs, this.runtimeFor(model, signals, gpu));
      for (const [index, job] of batch.entries()) job.resolve(outputs[index]);
    } catch (error) {
      if (batch.length === 1) batch[0].reject(error);
      else this.queue.unshift(...batch.map((job) => ({ ...job, alone: true })));
    }
  }

  /** Runs a model's graphs directly, with no queue. */
  runtimeFor(model: PreparedModel, signals?: (AbortSignal | undefined)[], gpu?: GpuRunner): ModelRuntime {
    const { files } = model;
    return {
      pathOf: (name) => files[name].path,
      run: async (graph, inputs) => {
        if (signals?.every((signal) => signal?.aborted)) throw signals[0]?.reason;
        const file = files[graph];
        if (gpu && graph in entryOf(model.id).gpuGraphs && !this.declined.has(file.path)) {
          const reply = await gpu(model, graph, inputs);
          if (typeof reply === 'object') return ownCopies(reply);
          if (reply === 'never') this.declined.add(file.path);
        }
        const session = await this.load(file.path).catch((cause) => {
          throw new ModelError(`The model ${file.path} cannot be loaded`, { cause });
        });
        return runGraph(session, inputs).catch((cause: Error) => {
          if (!isIntact(file)) throw new ModelError(`The model ${file.path} is damaged`, { cause });
          throw new RunError(`The model failed (${cause.message.split('\n')[0]})`, { cause });
        });
      },
    };
  }

  /** Each use puts off the unloading of a graph. */
  private async load(path: string): Promise<InferenceSession> {
    const loaded = this.sessions.get(path);
    clearTimeout(loaded?.idle);
    const { idleMilliseconds } = this.settings;
    const session = loaded?.session ?? (await createSession(path, this.settings));
    const unload = () => this.sessions.delete(path) && session.release();
    this.sessions.set(path, { session, idle: setTimeout(unload, idleMilliseconds).unref() });
    return session;
  }
}

async function createSession(path: string, { threads, webgpu }: InferenceSettings) {
  const { InferenceSession } = await loadRuntime();
  const options = { ...SESSION_OPTIONS, intraOpNumThreads: threads };
  if (!webgpu) return InferenceSession.create(path, options);
  return InferenceSession.create(forWebGpu(readFileSync(path)), {
    ...options,
    executionProviders: ['webgpu'],
  });
}

/** Tensors as plain data, each in memory of its own. One from another process is a view of the whole message. */
export const ownCopies = (tensors: ModelTensors): ModelTensors =>
  Object.fromEntries(
    Object.entries(tensors).map(([name, { data, dims }]) => [name, { data: data.slice(), dims }]),
  );

async function runGraph(session: InferenceSession, inputs: ModelTensors) {
  const { Tensor } = await loadRuntime();
  const feeds = Object.entries(inputs).map(([name, { data, dims }]) => [name, new Tensor(data, dims)]);
  const outputs = (await session.run(Object.fromEntries(feeds))) as ModelTensors;
  if (Object.values(outputs).some(({ data }) => data.includes(Number.NaN)))
    throw new Error('its output is not numbers');
  return outputs;
}
