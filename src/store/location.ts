/** Where the store is, and the clearing of its cache. It loads no native code, so any thread may use it. */

import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** Deletes the cache of all folders, however damaged, and nothing else. Gives its path if there was one. */
export async function clearCache(store?: string): Promise<string | undefined> {
  const { cache } = storePlaces(store);
  const discarded = `${cache}.discarded`;
  const remove = () => rm(discarded, { recursive: true, force: true, maxRetries: 3 });
  await remove();
  // A mistyped store may have a directory of that name which is not ours.
  if (!existsSync(join(cache, 'gate.mdb'))) return undefined;
  // In one step, so that no process opens half a cache. Windows refuses while one has it open.
  await rename(cache, discarded).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(
      `The cache in ${cache} cannot be cleared (${code}). Close other windows and commands that use it, and check that you may write there.`,
    );
  });
  await remove();
  return cache;
}

export const storeDirectory = (directory?: string) =>
  resolve(directory || process.env.CAPTIONWALK_STORE || envPaths('captionwalk', { suffix: '' }).data);

export function storePlaces(directory?: string) {
  const root = storeDirectory(directory);
  return {
    root,
    cache: join(root, 'cache'),
    blobs: join(root, 'cache', 'blobs'),
    userData: join(root, 'user-data'),
    trash: join(root, 'trash'),
  };
}
