/** Turns weights into an ONNX file that is known to run. ONNX Runtime may crash, so this is a process of its own. */
import { hash } from 'node:crypto';
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { describePicture } from '../features/index';
import { FEATURE_VERSIONS } from '../features/kinds';
import { buildModel } from '../features/model/build';
import { makeDirectory } from '../store/make-directory';
import { sweep } from '../store/sweep';
import { serveParent } from './process/child';

export interface Receipt {
  id: string;
  /** The ONNX file's name, beside the receipt, and its size. */
  file: string;
  bytes: number;
}

/** A draft of this age was left by a process that was killed. */
const ABANDONED_MILLISECONDS = 60_000;

serveParent({ loadRuntime, prepare });

async function explained<T>(failure: string, work: () => T): Promise<Awaited<T>> {
  try {
    return await work();
  } catch (error) {
    const [reason] = (error as Error).message.split('\n');
    throw new Error(`${failure}: ${reason?.replace(/\.$/, '')}.`);
  }
}

async function loadRuntime(): Promise<void> {
  await explained('ONNX Runtime cannot load on this computer', () => require('onnxruntime-node'));
}

/** Writes the model and then its receipt. False if the weights are not those of `expectedSha256`. */
async function prepare(weights: string, receipt: string, expectedSha256?: string): Promise<boolean> {
  await loadRuntime();
  const tensors = await explained(`${weights} cannot be read`, () => readFileSync(weights));
  const sha256 = hash('sha256', tensors);
  if (expectedSha256 && sha256 !== expectedSha256) return false;
  const model = await explained(`${weights} is no DINOv2 checkpoint`, () => buildModel(tensors));

  const id = sha256.slice(0, 16);
  const directory = dirname(receipt);
  const file = `${id}-${FEATURE_VERSIONS.model}.onnx`;
  const draft = join(directory, `${file}.${process.pid}`);
  const discard = () => rmSync(draft, { force: true });
  process.on('exit', discard);
  const unwritable = `The model cannot be kept in ${directory} (CAPTIONWALK_MODELS names another place)`;
  await explained(unwritable, () => makeDirectory(directory));
  sweep(directory, ABANDONED_MILLISECONDS, /\.onnx\.\d+$/);
  try {
    await explained(unwritable, () => writeFileSync(draft, model, { flush: true }));
    await explained(`The model from ${weights} does not run`, () => prove(draft));
    renameSync(draft, join(directory, file));
    writeFileSync(draft, JSON.stringify({ id, file, bytes: model.length } satisfies Receipt));
    renameSync(draft, receipt);
  } finally {
    discard();
  }
  return true;
}

async function prove(model: string): Promise<void> {
  const plain = sharp({ create: { width: 64, height: 64, channels: 3, background: 'teal' } });
  const { picture } = await describePicture(await plain.png().toBuffer(), 'model', model);
  if (!picture?.every(Number.isFinite)) throw new Error('its vectors are not numbers');
}

export type ModelProcess = { loadRuntime: typeof loadRuntime; prepare: typeof prepare };
