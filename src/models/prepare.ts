/** Turns a model's weights into ONNX files that are known to run. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { PreparedModel } from '../protocol/models';
import { makeDirectory } from '../store/make-directory';
import { sweep } from '../store/sweep';
import {
  downloadPath,
  isIntact,
  modelsDirectory,
  shortHash,
  sizeOf,
  writeReceipt,
  writeWhole,
} from './cache';
import { type ByteSource, fileBytes, sha256Of } from './file-bytes';
import { InferenceService, loadRuntime } from './inference';
import { OnnxGraph } from './network/onnx-graph';
import { entryOf } from './registry';

/** A draft of this age was left by a process that was killed. */
const ABANDONED_MILLISECONDS = 60_000;

async function explained<T>(failure: string, work: () => T): Promise<Awaited<T>> {
  try {
    return await work();
  } catch (error) {
    const [reason] = (error as Error).message.split('\n');
    throw new Error(`${failure}: ${reason?.replace(/\.$/, '')}.`);
  }
}

export async function checkRuntime(): Promise<void> {
  await explained('ONNX Runtime cannot load on this computer', loadRuntime);
}

/** Where a file may be read from. With a hash, a copy that has another is passed over. */
export interface ModelSource {
  name: string;
  copies: string[];
  sha256?: string;
}

/** Builds, tries and records a model. Nothing, if a file has no copy with the right hash. */
export async function prepare(id: string, receipt: string, files: ModelSource[]) {
  await checkRuntime();
  const entry = entryOf(id);
  const sources: Record<string, ByteSource> = {};
  const hashes: string[] = [];
  for (const [index, { name, copies, sha256 }] of files.entries()) {
    for (const path of copies) {
      hashes[index] = await explained(`${path} cannot be read`, () => sha256Of(path));
      if (!sha256 || hashes[index] === sha256) {
        sources[name] = fileBytes(path);
        break;
      }
      if (path === downloadPath({ name, sha256 })) rmSync(path, { force: true });
    }
    if (!sources[name]) return undefined;
  }

  const weights = hashes.map((each) => each.slice(0, 16)).join(' ');
  const model: PreparedModel = { id, cacheKey: `${entry.cacheKey} ${weights}`, receipt, files: {} };
  const directory = modelsDirectory();
  const unwritable = `The model cannot be kept in ${directory} (CAPTIONWALK_MODELS names another place)`;
  const keep = (name: string, pieces: Iterable<Uint8Array>, extension: string) =>
    explained(unwritable, () => {
      const path = join(
        directory,
        `${id}-${shortHash([model.cacheKey, entry.precision])}-${name}${extension}`,
      );
      makeDirectory(directory);
      writeWhole(path, pieces);
      model.files[name] = { path, bytes: sizeOf(path), sha256: sha256Of(path) };
    });
  sweep(directory, ABANDONED_MILLISECONDS, /\.(onnx|table|json)\.\d+$/);
  const origin = files[0].copies[0];
  for (const [name, build] of Object.entries(entry.graphs)) {
    const graph = new OnnxGraph(entry.precision);
    const bytes = await explained(`${origin} cannot be used`, () => graph.encode(build(graph, sources)));
    await keep(name, [bytes], '.onnx');
  }
  for (const [name, build] of Object.entries(entry.tables ?? {}))
    await keep(name, await explained(`${origin} cannot be used`, () => build(sources)), '.table');
  return prove(model, origin);
}

/** After a failure, a model is kept if its files are intact and it runs. Nothing, if it has to be built again. */
export async function recheck(model: PreparedModel): Promise<PreparedModel | undefined> {
  await checkRuntime();
  return Object.values(model.files).every(isIntact) ? prove(model, modelsDirectory()) : undefined;
}

async function prove(model: PreparedModel, origin: string): Promise<PreparedModel> {
  const inference = new InferenceService();
  for (const sample of entryOf(model.id).samples)
    await explained(`The model from ${origin} does not run`, () => inference.infer(model, sample));
  writeReceipt(model);
  return model;
}
