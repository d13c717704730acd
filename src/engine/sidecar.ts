import { opendir } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { isCaptionName, parseCaption } from '../captions/index';
import { familyOf, isCaptionFile, isPicture, pair } from '../collection/pairing';

export { isPicture };

export const isCaptionPath = (path: string) => isCaptionFile(path) && isCaptionName(basename(path));

/** Whether a text file is a picture's caption. It starts nothing, so it can be asked of any file opened. */
export async function isSidecar(absolutePath: string, text: string): Promise<boolean> {
  if (!isCaptionPath(absolutePath) || !parseCaption(text)) return false;
  const name = basename(absolutePath);
  const key = familyOf(name);
  try {
    // A few names at a time, so that a directory of 100,000 pictures does not hold up the caller's thread.
    for await (const entry of await opendir(dirname(absolutePath), { bufferSize: 512 })) {
      if (entry.isDirectory() || !isPicture(entry.name) || familyOf(entry.name) !== key) continue;
      if (pair([name, entry.name]).get(entry.name)?.length) return true;
    }
  } catch {
    // A directory that cannot be listed has no pictures for us.
  }
  return false;
}
