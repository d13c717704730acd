import { watch } from 'node:fs';
import { join, posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Engine } from '../protocol/engine';

/**
 * For a command that keeps running: watches the directories that have items, and returns a function that
 * tells the engine what has changed in them. Node's recursive watch would hold a handle for every file on Linux.
 */
export async function followDisk(engine: Engine, folder: string): Promise<() => Promise<void>> {
  const changed = new Set<string>();
  const paths = [...(await engine.select({})), ...(await engine.tables())];
  for (const directory of new Set(['.', ...paths.map((path) => posix.dirname(path))])) {
    try {
      watch(join(folder, directory), { persistent: false }, (_, name) =>
        changed.add(posix.join(directory, name ?? '')),
      ).on('error', () => {});
    } catch {
      // The directory has gone, or the system has no watches left. Its captions stay as they were read.
    }
  }
  return async () => {
    // Word of a change that came together with the request is taken in first.
    await setImmediate();
    const news = [...changed];
    changed.clear();
    if (news.length > 0) await engine.refresh(news);
  };
}
