import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';

/** With its parents. Node's recursive `mkdir` never returns where a parent exists and yet says ENOENT, as /proc does. */
export function makeDirectory(path: string, mode?: number): void {
  if (existsSync(path)) return;
  if (dirname(path) !== path) makeDirectory(dirname(path), mode);
  try {
    mkdirSync(path, mode);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}
