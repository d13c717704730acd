/**
 * Whether a trial lets the graphics card run a graph. Only a refusal is remembered: a driver may change at any time,
 * and wrong vectors would stay in the cache.
 */
import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { modelsDirectory, shortHash, writeWhole } from '../../models/cache';
import type { GpuTrial } from '../../models/gpu/trial';
import type { PreparedModel } from '../../protocol/models';

/** A sound card differs from the processor only in rounding, which leaves the trial's cosines above 0.99. */
export const LEAST_AGREEMENT = 0.98;
const REMEMBERED_MILLISECONDS = 24 * 3600_000;

const rate = (perSecond: number) => Number(perSecond.toPrecision(2)).toLocaleString('en');

/** Why the card may not run the graph, if so. Each core is taken to be as fast as one alone, which favours them. */
export function refusalAfter(trial: GpuTrial, cores: number): string | undefined {
  if (!(trial.agreement >= LEAST_AGREEMENT))
    return `the graphics card gives other results (a cosine of ${trial.agreement.toFixed(3)}, where ${LEAST_AGREEMENT} is needed)`;
  const [gpu, processor] = [1000 / trial.gpuMilliseconds, (1000 * cores) / trial.coreMilliseconds];
  if (gpu > processor) return undefined;
  return `the graphics card is slower (${rate(gpu)} runs a second, against ${rate(processor)})`;
}

/** The nodes of a cluster may share the directory, and the variables choose among a computer's cards. */
export function refusalPath(model: PreparedModel, graph: string, cores: number): string {
  const choice = Object.entries(process.env).filter(([name]) => /^(VK_|DRI_PRIME|__NV_)/.test(name));
  const key = shortHash([model.files[graph].sha256, cores, hostname(), choice.sort()]);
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
