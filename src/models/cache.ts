/**
 * Where models are kept, and where they come from. A receipt says which files were prepared from some weights, and
 * that they ran here. The variables: https://huggingface.co/docs/huggingface_hub/package_reference/environment_variables
 */
import { hash, randomInt } from 'node:crypto';
import {
  appendFileSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import type { PreparedModel } from '../protocol/models';
import { sha256Of } from './file-bytes';
import type { ModelEntry, ModelFile } from './registry';

export const PLATFORM = `${process.platform}-${process.arch}`;

const expanded = (path: string) => resolve(path.replace(/^~(?=$|[\\/])/, homedir));

export const hubEndpoint = () =>
  (process.env.HF_ENDPOINT?.trim() || 'https://huggingface.co').replace(/\/+$/, '');

/** For messages, since an endpoint's address may hold a password. */
export const hubHost = () => URL.parse(hubEndpoint())?.host || 'HF_ENDPOINT';

/** One for each user, whatever the store. */
export const modelsDirectory = () =>
  expanded(process.env.CAPTIONWALK_MODELS || join(envPaths('captionwalk', { suffix: '' }).cache, 'models'));

export const downloadPath = ({ name, sha256 }: Omit<ModelFile, 'bytes'>) =>
  join(modelsDirectory(), sha256 + extname(name));

/** What has arrived of a download that is not whole yet. */
export const partialPath = (file: ModelFile) => `${downloadPath(file)}.partial`;

export const shortHash = (value: unknown) => hash('sha256', JSON.stringify(value)).slice(0, 16);

export const sizeOf = (path: string) => (existsSync(path) ? statSync(path).size : 0);

/** Our own download, and those of Hugging Face's clients, which keep no blob where there are no symbolic links. */
export function copiesOf({ repository, commit }: ModelEntry, file: ModelFile): string[] {
  const { HF_HUB_CACHE, HF_HOME, XDG_CACHE_HOME } = process.env;
  const cache = HF_HUB_CACHE || join(HF_HOME || join(XDG_CACHE_HOME || '~/.cache', 'huggingface'), 'hub');
  const hub = join(expanded(cache), `models--${repository.replace('/', '--')}`);
  const paths = [
    downloadPath(file),
    join(hub, 'blobs', file.sha256),
    join(hub, 'snapshots', commit, file.name),
  ];
  return paths.filter((path) => sizeOf(path) === file.bytes);
}

/** `weights` is whatever tells one set of weights from another without reading them. */
export const receiptPath = ({ cacheKey, precision }: ModelEntry, weights: unknown) =>
  join(modelsDirectory(), `${shortHash([weights, cacheKey, precision, PLATFORM])}.json`);

/** Nothing, if the receipt or one of its files is missing or cut short. */
export function readReceipt(receipt: string): (PreparedModel & { failed?: boolean }) | undefined {
  try {
    const model: PreparedModel = JSON.parse(readFileSync(receipt, 'utf8'));
    const isWhole = Object.values(model.files).every(({ path, bytes }) => sizeOf(path) === bytes);
    return isWhole ? model : undefined;
  } catch {
    return undefined;
  }
}

/** A model that is marked as `failed` is checked before its next use. */
export const writeReceipt = (model: PreparedModel, failed?: boolean) =>
  writeWhole(model.receipt, JSON.stringify({ ...model, failed }));

/** Another process sees the whole file or none. */
export function writeWhole(path: string, content: string | Uint8Array | Iterable<Uint8Array>): void {
  // Machines that share a disk may have processes of the same number.
  const draft = `${path}.${randomInt(2 ** 47)}`;
  try {
    const pieces = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
    writeFileSync(draft, '');
    for (const piece of pieces) appendFileSync(draft, piece);
    appendFileSync(draft, '', { flush: true });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

export const isIntact = ({ path, sha256 }: PreparedModel['files'][string]) =>
  existsSync(path) && sha256Of(path) === sha256;
