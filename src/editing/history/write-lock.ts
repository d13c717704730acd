import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import type { StoreTable, UserData } from '../../store/index';
import { writingFiles } from '../files/atomic-file';

/**
 * Files are touched only under the user data's write lock, which the system takes back from a dead
 * process. So batches never interleave, and whoever holds the lock knows that every temporary file
 * is a leftover, with no guessing from process ids.
 */
export class WriteLock {
  /** The directories where each unfinished write may have a temporary file, by the file's name. */
  private readonly table: StoreTable<Map<string, string[]>>;

  constructor(private readonly userData: UserData) {
    this.table = userData.table('unfinished-writes');
  }

  /**
   * What `prepare` stores is on disk before `write` runs; if that fails, this throws. `prepare`
   * returns the paths to be written, and runs again if `clearLeftovers` came between the two.
   */
  hold(prepare: () => string[], write: (temporaryFor: (path: string) => string) => void): void {
    const name = `.captionwalk-${randomUUID().slice(0, 13)}.tmp`;
    let started = false;
    let paths: string[] = [];
    while (!started) {
      this.userData.transaction(() => {
        paths = prepare();
        const directories = new Set(paths.map((path) => dirname(path)));
        this.table.put('', this.unfinished().set(name, [...directories]));
      });
      try {
        this.userData.transaction(() => {
          const unfinished = this.unfinished();
          started = unfinished.delete(name);
          if (!started) return;
          this.table.put('', unfinished);
          writingFiles(paths.length, () => write((path) => join(dirname(path), name)));
        });
      } catch (error) {
        // Once files have changed, the caller needs the outcome. The journal is then as it would be after a kill.
        if (!started) throw error;
      }
    }
  }

  clearLeftovers(): void {
    if (this.unfinished().size === 0) return;
    this.userData.transaction(() => {
      const remaining = [...this.unfinished()].filter(([name, directories]) => !removeAll(name, directories));
      this.table.put('', new Map(remaining));
    });
  }

  private unfinished(): Map<string, string[]> {
    return this.table.get('') ?? new Map();
  }
}

/** False if one has to wait for a later run, as in a folder that is read-only for now. */
function removeAll(name: string, directories: string[]): boolean {
  let cleared = true;
  for (const directory of directories) {
    try {
      const path = join(directory, name);
      if (fs.existsSync(path)) fs.unlinkSync(path);
    } catch {
      cleared = false;
    }
  }
  return cleared;
}
