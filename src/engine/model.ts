/** Finds and fetches the registry's models. It loads no native code, so any thread may use it. */
import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import {
  copiesOf,
  downloadPath,
  hubHost,
  PLATFORM,
  partialPath,
  readReceipt,
  receiptPath,
  sizeOf,
} from '../models/cache';
import type { DownloadOptions } from '../models/download';
import { entryOf, type ModelEntry, type ModelId } from '../models/registry';
import { checkDisk, checkMemory } from '../models/resources';
import type { EngineOptions, ModelLack } from '../protocol/engine';
import type { PreparedModel } from '../protocol/models';
import type { ModelProcess } from './model-process';
import { type Remote, startChild } from './process/child';
import { Crash } from './process/rpc';

export { MODEL_IDS, type ModelId } from '../models/registry';

export type ModelState = { state: 'ready'; model: PreparedModel } | ModelLack;
type ModelOptions = Pick<EngineOptions, 'modelFolder'>;

const unavailable = (message: string): ModelLack => ({ state: 'unavailable', message });
const namesOf = ({ files }: ModelEntry) => files.map(({ name }) => name).join(', ');

const bytesToFetch = ({ files }: ModelEntry) =>
  files.reduce(
    (sum, file) => sum + file.bytes - (sizeOf(downloadPath(file)) || sizeOf(partialPath(file))),
    0,
  );

/** What a download would fetch, in words. */
export function describeDownload(id: ModelId): { title: string; source: string } {
  const { title, repository, files } = entryOf(id);
  const megabytes = Math.round(files.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6);
  return { title, source: `${repository}, ${megabytes} MB, from ${hubHost()}` };
}

/** Prepares a model from weights that are here already, unless that was done. Never uses the network or rejects. */
export async function findModel(id: ModelId, { modelFolder }: ModelOptions = {}): Promise<ModelState> {
  try {
    const runtime = dirname(require.resolve('onnxruntime-node/package.json'));
    if (!existsSync(join(runtime, 'bin/napi-v6', process.platform, process.arch)))
      return unavailable(`ONNX Runtime has no build for this computer (${PLATFORM}).`);
    const entry = entryOf(id);
    checkMemory(entry);
    const { receipt, files } = locate(entry, modelFolder);
    const kept = readReceipt(receipt);
    let model = kept?.failed ? await inModelProcess((child) => child.recheck(kept)) : kept;
    if (!model && files.every(({ copies }) => copies.length > 0)) {
      checkDisk(entry);
      model = await inModelProcess((child) => child.prepare(id, receipt, files));
    }
    return model ? { state: 'ready', model } : { state: 'absent' };
  } catch (error) {
    return unavailable((error as Error).message);
  }
}

/** The model, if it can be used as it is, with nothing to fetch, build or check. */
export function preparedModel(id: ModelId, { modelFolder }: ModelOptions = {}): PreparedModel | undefined {
  try {
    const kept = readReceipt(locate(entryOf(id), modelFolder).receipt);
    return kept?.failed ? undefined : kept;
  } catch {
    // `findModel` says what is wrong with the model folder.
    return undefined;
  }
}

/** The same as `findModel`, but downloads the weights if they are absent. They are still absent after a cancelled download. */
export async function fetchModel(
  id: ModelId,
  options: ModelOptions & DownloadOptions = {},
): Promise<ModelState> {
  const found = await findModel(id, options);
  if (found.state !== 'absent') return found;
  const entry = entryOf(id);
  const failed = (cause: string, remedy: string) =>
    unavailable(
      `The ${entry.title} could not be downloaded: ${cause}. ${remedy}, or name a folder that holds ${entry.repository}'s ${namesOf(entry)}.`,
    );
  if (/^(1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE ?? ''))
    return failed('HF_HUB_OFFLINE is set', 'Unset it');

  try {
    checkDisk(entry, bytesToFetch(entry));
    await inModelProcess((child) => child.checkRuntime());
  } catch (error) {
    return unavailable((error as Error).message);
  }
  try {
    // Loaded late, since its lock hooks into the process's exit.
    await (await import('../models/download')).download(entry, options);
  } catch (error) {
    if (options.signal?.aborted) return found;
    const { syscall, message } = error as NodeJS.ErrnoException;
    return syscall
      ? failed(message, 'Set CAPTIONWALK_MODELS to a writable directory with room')
      : failed(message, 'Check the connection or proxy and try again');
  }
  return findModel(id, options);
}

const locate = (entry: ModelEntry, modelFolder?: string) =>
  modelFolder && !leavesOut(modelFolder, entry) ? inFolder(entry, modelFolder) : inCaches(entry);

/** A model that has no subfolder in the user's model folder comes from the caches, as if none was named. */
const leavesOut = (modelFolder: string, { folders }: ModelEntry) =>
  existsSync(modelFolder) && !folders.some((each) => existsSync(resolve(modelFolder, each)));

function inFolder(entry: ModelEntry, folder: string) {
  const paths = entry.folders
    .map((each) => entry.files.map(({ name }) => resolve(folder, each, name)))
    .find((all) => all.every(existsSync));
  if (!paths)
    throw new Error(
      `There is no ${namesOf(entry)} in the model folder ${resolve(folder, entry.folders[0])}.`,
    );
  const stamps = paths
    .map((path) => statSync(path))
    .map(({ size, mtimeMs, ctimeMs }) => [size, mtimeMs, ctimeMs]);
  const files = entry.files.map(({ name }, index) => ({ name, copies: [paths[index]] }));
  return { receipt: receiptPath(entry, [paths, stamps]), files };
}

const inCaches = (entry: ModelEntry) => ({
  receipt: receiptPath(entry, entry.files),
  files: entry.files.map((file) => ({ ...file, copies: copiesOf(entry, file) })),
});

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
