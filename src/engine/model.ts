/** Finds and fetches the picture model. It loads no native code, so any thread may use it. */
import { hash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { FEATURE_VERSIONS } from '../features/kinds';
import type { ModelLack } from '../protocol/engine';
import type { DownloadWatch } from '../store/weights-download';
import {
  downloadedWeights,
  hubCacheWeights,
  hubHost,
  isHubOffline,
  modelsDirectory,
} from '../store/weights-places';
import { RELEASE } from '../store/weights-release';
import type { ModelProcess, Receipt } from './model-process';
import { type Remote, startChild } from './process/child';
import { Crash } from './process/rpc';

/** `path` is the ONNX file, and `id` differs for other weights. */
export type ModelState = { state: 'ready'; path: string; id: string } | ModelLack;

interface ModelOptions {
  modelFolder?: string;
}

const PLATFORM = `${process.platform}-${process.arch}`;

/** What a download would fetch, in words. */
export function describeDownload(): string {
  return `${RELEASE.repository}, ${Math.round(RELEASE.bytes / 1e6)} MB, from ${hubHost()}`;
}

/** Prepares the model from weights that are here already, unless that was done. Never uses the network or rejects. */
export async function findModel({ modelFolder }: ModelOptions): Promise<ModelState> {
  try {
    if (!hasRuntime()) return unavailable(`ONNX Runtime has no build for this computer (${PLATFORM}).`);
    return await (modelFolder ? findInFolder(resolve(modelFolder)) : findRelease());
  } catch (error) {
    return unavailable((error as Error).message);
  }
}

/** The same, but downloads the weights if they are absent. They are still absent after a cancelled download. */
export async function fetchModel(options: ModelOptions, watch: DownloadWatch = {}): Promise<ModelState> {
  const found = await findModel(options);
  if (found.state !== 'absent') return found;
  const failed = (cause: string, remedy: string) =>
    unavailable(
      `The picture model could not be downloaded: ${cause}. ${remedy}, or name a folder that holds ${RELEASE.repository}'s ${RELEASE.file}.`,
    );
  if (isHubOffline()) return failed('HF_HUB_OFFLINE is set', 'Unset it');

  try {
    await inModelProcess((child) => child.loadRuntime());
  } catch (error) {
    return unavailable((error as Error).message);
  }
  try {
    // Loaded late, since its lock hooks into the process's exit.
    const { downloadWeights } = await import('../store/weights-download');
    await downloadWeights(watch);
  } catch (error) {
    if (watch.signal?.aborted) return found;
    const { syscall, message } = error as NodeJS.ErrnoException;
    return syscall
      ? failed(message, 'Set CAPTIONWALK_MODELS to a writable directory with room')
      : failed(message, 'Check the connection or proxy and try again');
  }
  return findModel(options);
}

function unavailable(message: string): ModelLack {
  return { state: 'unavailable', message };
}

function hasRuntime(): boolean {
  const runtime = dirname(require.resolve('onnxruntime-node/package.json'));
  return existsSync(join(runtime, 'bin/napi-v6', process.platform, process.arch));
}

function fileAt(path: string) {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return stats?.isFile() ? stats : undefined;
}

async function findInFolder(folder: string): Promise<ModelState> {
  const weights = join(folder, RELEASE.file);
  const stats = fileAt(weights);
  if (!stats) throw new Error(`There is no ${RELEASE.file} in the model folder ${folder}.`);
  const receipt = receiptPath(weights, stats.size, stats.mtimeMs, stats.ctimeMs);
  if (readReceipt(receipt).state === 'absent')
    await inModelProcess((child) => child.prepare(weights, receipt));
  return readReceipt(receipt);
}

async function findRelease(): Promise<ModelState> {
  const receipt = receiptPath(RELEASE.sha256);
  const prepared = readReceipt(receipt);
  if (prepared.state === 'ready') return prepared;
  for (const weights of [downloadedWeights(), ...hubCacheWeights()]) {
    if (fileAt(weights)?.size !== RELEASE.bytes) continue;
    if (await inModelProcess((child) => child.prepare(weights, receipt, RELEASE.sha256))) break;
    if (weights === downloadedWeights()) rmSync(weights, { force: true });
  }
  return readReceipt(receipt);
}

/** A receipt says which file was prepared from some weights, and that it ran on this kind of computer. */
function receiptPath(...weights: (string | number)[]): string {
  const key = hash('sha256', JSON.stringify([weights, FEATURE_VERSIONS.model, PLATFORM])).slice(0, 16);
  return join(modelsDirectory(), `${key}.json`);
}

function readReceipt(receipt: string): ModelState {
  try {
    const { id, file, bytes }: Receipt = JSON.parse(readFileSync(receipt, 'utf8'));
    const path = join(dirname(receipt), file);
    if (statSync(path).size === bytes) return { state: 'ready', path, id };
  } catch {
    // What is missing or damaged is prepared again.
  }
  return { state: 'absent' };
}

async function inModelProcess<T>(job: (child: Remote<ModelProcess>) => Promise<T>, tries = 2): Promise<T> {
  const child = startChild<ModelProcess>('model');
  try {
    return await job(child.call);
  } catch (error) {
    if (error instanceof Crash && tries > 1) return await inModelProcess(job, tries - 1);
    throw error;
  } finally {
    await child.kill();
  }
}
