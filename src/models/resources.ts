/** A large model is refused before it starts, since filling the memory or the disk would harm other programs too. */
import { statfsSync } from 'node:fs';
import { freemem, totalmem } from 'node:os';
import { makeDirectory } from '../store/make-directory';
import { modelsDirectory } from './cache';
import type { ModelEntry } from './registry';

const megabytes = (bytes: number) => `${Math.round(bytes / 1e6).toLocaleString('en')} MB`;

/** Within a container's limit. macOS counts its file cache as used, so there all memory is taken to be free. */
export const freeMemory = () =>
  Math.min(process.platform === 'darwin' ? totalmem() : freemem(), process.constrainedMemory() || Infinity);

export function checkMemory({ title, needs }: ModelEntry): void {
  const free = freeMemory();
  if (needs && free < needs.memory)
    throw new Error(
      `The ${title} needs ${megabytes(needs.memory)} of memory, and ${megabytes(free)} is free. Close other programs, and open the folder again.`,
    );
}

/** For what is built from the weights, and for so many bytes of download. */
export function checkDisk({ title, needs }: ModelEntry, download = 0): void {
  if (!needs) return;
  const directory = modelsDirectory();
  makeDirectory(directory);
  const { bavail, bsize, blocks } = statfsSync(directory);
  const [needed, free] = [needs.disk + download, bavail * bsize];
  // Some network file systems report no size at all.
  if (blocks > 0 && free < needed)
    throw new Error(
      `The ${title} needs ${megabytes(needed)} in ${directory}, and ${megabytes(free)} is free. Make room, or name another directory with CAPTIONWALK_MODELS.`,
    );
}
