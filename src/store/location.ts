/** Where the store is. It loads no native code, so any thread may use it. */
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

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
