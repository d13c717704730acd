/** Where weights are kept and come from. The variables: https://huggingface.co/docs/huggingface_hub/package_reference/environment_variables */
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { RELEASE } from './weights-release';

const expanded = (path: string) => resolve(path.replace(/^~(?=$|[\\/])/, homedir));

/** One for each user, whatever the store. */
export function modelsDirectory(): string {
  return expanded(
    process.env.CAPTIONWALK_MODELS || join(envPaths('captionwalk', { suffix: '' }).cache, 'models'),
  );
}

export function downloadedWeights(): string {
  return join(modelsDirectory(), `${RELEASE.sha256}.safetensors`);
}

/** Where Hugging Face's own clients leave the same file. Without symbolic links they keep no blob. */
export function hubCacheWeights(): string[] {
  const { HF_HUB_CACHE, HF_HOME, XDG_CACHE_HOME } = process.env;
  const cache = HF_HUB_CACHE || join(HF_HOME || join(XDG_CACHE_HOME || '~/.cache', 'huggingface'), 'hub');
  const repository = join(expanded(cache), `models--${RELEASE.repository.replace('/', '--')}`);
  return [
    join(repository, 'blobs', RELEASE.sha256),
    join(repository, 'snapshots', RELEASE.commit, RELEASE.file),
  ];
}

export function hubEndpoint(): string {
  return (process.env.HF_ENDPOINT?.trim() || 'https://huggingface.co').replace(/\/+$/, '');
}

/** For messages: an endpoint's address may hold a password. */
export function hubHost(): string {
  return URL.parse(hubEndpoint())?.host || 'HF_ENDPOINT';
}

export function isHubOffline(): boolean {
  return /^(1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE ?? '');
}
