import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

function moveOver(fresh, old) {
  mkdirSync(old, { recursive: true });
  const entries = readdirSync(fresh, { withFileTypes: true });
  for (const entry of entries) {
    const move = entry.isDirectory() ? moveOver : renameSync;
    move(join(fresh, entry.name), join(old, entry.name));
  }
  for (const stale of readdirSync(old).filter((name) => !entries.some((entry) => entry.name === name))) {
    rmSync(join(old, stale), { recursive: true, force: true });
  }
}

/**
 * Makes `dist` hold what `write` puts in a directory, and nothing else. Files are replaced by renaming, so a
 * program that starts meanwhile never reads half of one, and a failed build changes nothing.
 */
export async function replaceFiles(dist, write) {
  // Beside `dist`, so that it is on the same disk and source maps' relative paths hold.
  const fresh = mkdtempSync(join(dist, '../.dist-'));
  try {
    await write(fresh);
    moveOver(fresh, dist);
  } finally {
    rmSync(fresh, { recursive: true, force: true });
  }
}
