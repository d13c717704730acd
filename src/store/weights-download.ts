import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { makeDirectory } from './make-directory';
import { downloadedWeights, hubHost, modelsDirectory } from './weights-places';
import { RELEASE } from './weights-release';
import { type Fetch, requestWeights } from './weights-request';

export interface DownloadWatch {
  /** In bytes. */
  progress?(done: number, total: number): void;
  signal?: AbortSignal;
  /** In place of the one that follows the proxy variables. */
  fetch?: Fetch;
}

const PARTIAL = '.partial';
const POLL_MS = 200;

const sizeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** Puts the release at `downloadedWeights()`, whole and checked, or rejects with the cause and leaves nothing. */
export async function downloadWeights(watch: DownloadWatch): Promise<void> {
  makeDirectory(modelsDirectory());
  const release = await takeTurn(watch);
  const partial = join(modelsDirectory(), `${randomUUID()}${PARTIAL}`);
  try {
    if (sizeOf(downloadedWeights()) === RELEASE.bytes) return;
    for (const abandoned of partialFiles()) await rm(abandoned, { force: true });
    await writeFile(partial, checkedWeights(watch), { flush: true });
    await rename(partial, downloadedWeights());
  } finally {
    await rm(partial, { force: true });
    await release().catch(() => {});
  }
}

function partialFiles(): string[] {
  const names = readdirSync(modelsDirectory()).filter((name) => name.endsWith(PARTIAL));
  return names.map((name) => join(modelsDirectory(), name));
}

/** Waits for another process's download, and shows its progress. A dead process's lock goes stale in 10 s. */
async function takeTurn({ progress, signal }: DownloadWatch): Promise<() => Promise<void>> {
  for (;;) {
    try {
      // Losing the lock, as when a laptop sleeps, costs a second download at worst.
      return await lock(downloadedWeights(), { realpath: false, onCompromised: () => {} });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
    }
    const done = Math.max(0, ...partialFiles().map(sizeOf));
    if (done > 0) progress?.(done, RELEASE.bytes);
    await sleep(POLL_MS, undefined, { signal });
  }
}

async function* checkedWeights({ progress, signal, fetch }: DownloadWatch) {
  const hash = createHash('sha256');
  let done = 0;
  for await (const chunk of requestWeights(fetch, signal)) {
    hash.update(chunk);
    done += chunk.length;
    if (done > RELEASE.bytes) break;
    progress?.(done, RELEASE.bytes);
    yield chunk;
  }
  if (hash.digest('hex') !== RELEASE.sha256) {
    throw new Error(`${hubHost()} sent something other than the model (its SHA-256 is wrong)`);
  }
}
