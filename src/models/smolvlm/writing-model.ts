/** The writing model as its process uses it. Calls take turns, and an idle model gives its memory back. */
import { availableParallelism } from 'node:os';
import { LRUCache } from 'lru-cache';
import type { PreparedModel } from '../../protocol/models';
import { type GpuRunner, InferenceService } from '../inference';
import type { ModelRuntime } from '../registry';
import type { PredictionJob } from './index';
import { type KeyedPicture, NextTokenPredictor } from './predictor';

/** A step waits for the memory and not for the cores, so more threads would gain little. */
const MOST_THREADS = 4;
export const writingThreads = () => Math.min(availableParallelism(), MOST_THREADS);
/** Longer than a user thinks between two sentences. */
const IDLE_MILLISECONDS = 120_000;

export class WritingModel {
  readonly #inference: InferenceService;
  readonly #predictors = new LRUCache<string, NextTokenPredictor, ModelRuntime>({
    max: 1,
    ttl: IDLE_MILLISECONDS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    memoMethod: (_key, _stale, { context }) => new NextTokenPredictor(context),
  });

  constructor(
    private readonly model: PreparedModel,
    threads = writingThreads(),
    gpu?: GpuRunner,
  ) {
    this.#inference = new InferenceService({ threads, idleMilliseconds: IDLE_MILLISECONDS });
    this.#inference.gpu = gpu;
  }

  /**
   * For each answer so far, the log probability of every token coming next. Past the context's length, it rejects
   * with a `RangeError` whose message is for the user.
   */
  next(
    picture: KeyedPicture,
    instruction: string,
    answers: readonly (readonly number[])[],
    signal?: AbortSignal,
  ): Promise<Float32Array[]> {
    const predictor = (context: ModelRuntime) => this.#predictors.memo(this.model.cacheKey, { context });
    const job: PredictionJob = { picture, instruction, answers, predictor };
    return this.#inference.infer(this.model, job, { signal });
  }
}
