/**
 * Whether the graphics card may run a graph, and go on doing so. Only a refusal is remembered: a driver may change at
 * any time, and wrong vectors would stay in the cache.
 */
import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { dot, normalise } from '../../math/index';
import { modelsDirectory, shortHash, writeWhole } from '../../models/cache';
import type { GpuTrial } from '../../models/gpu/trial';
import type { ModelTensors } from '../../models/registry';
import type { PreparedModel } from '../../protocol/models';

/** A sound card differs from the processor only in rounding, which leaves the trial's cosines above 0.99. */
const LEAST_AGREEMENT = 0.98;
/** Two runs on one card differ at most in the order of their sums. */
const LEAST_REPEATED = 0.9999;
const REMEMBERED_MILLISECONDS = 24 * 3600_000;

const rate = (perSecond: number) => Number(perSecond.toPrecision(2)).toLocaleString('en');

/** What would run a graph in the card's place. */
export interface ProcessorShare {
  cores: number;
  processes: number;
}

/** Why the card may not run the graph, if so. Each core is taken to be as fast as one alone, which favours them. */
export function refusalAfter(trial: GpuTrial, { cores, processes }: ProcessorShare): string | undefined {
  if (!(trial.agreement >= LEAST_AGREEMENT))
    return `the graphics card gives other results (a cosine of ${trial.agreement.toFixed(3)}, where ${LEAST_AGREEMENT} is needed)`;
  // A busy card has one check to make after a run for each process.
  const gpu = (1000 * processes) / ((processes + 1) * trial.gpuMilliseconds);
  const processor = (1000 * cores) / trial.coreMilliseconds;
  if (gpu > processor) return undefined;
  return `the graphics card is slower (${rate(gpu)} runs a second, against ${rate(processor)})`;
}

export function isRepeated(before: ModelTensors, now: ModelTensors): boolean {
  const direction = (outputs: ModelTensors, name: string) => normalise(new Float32Array(outputs[name].data));
  return Object.keys(before).every(
    (name) => dot(direction(before, name), direction(now, name)) >= LEAST_REPEATED,
  );
}

/** The nodes of a cluster may share the directory, and the variables choose among a computer's cards. */
export function refusalPath(model: PreparedModel, graph: string, share: ProcessorShare): string {
  const choice = Object.entries(process.env).filter(([name]) => /^(VK_|DRI_PRIME|__NV_)/.test(name));
  const key = shortHash([model.files[graph].sha256, share, hostname(), choice.sort()]);
  return join(modelsDirectory(), `gpu-${key}.json`);
}

export function recallRefusal(path: string): string | undefined {
  try {
    const { refusal, time } = JSON.parse(readFileSync(path, 'utf8'));
    return Math.abs(Date.now() - time) < REMEMBERED_MILLISECONDS ? refusal : undefined;
  } catch {
    return undefined;
  }
}

export function rememberRefusal(path: string, refusal: string): void {
  try {
    writeWhole(path, JSON.stringify({ refusal, time: Date.now() }));
  } catch {
    // In a directory that cannot be written, the trial is held again.
  }
}
