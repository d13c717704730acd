import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeDirectory } from './make-directory';

const temporaryIn = (directory: string, note: string) => join(directory, `.captionwalk-${note}.tmp`);

/**
 * Names for files that are written outside a batch, one at a time. A note in the store says where this
 * process's is, so that a later run can clear what a killed one left in the user's folder.
 */
export class Temporaries {
  private readonly note = `${process.pid}-${randomUUID().slice(0, 8)}`;
  private noted?: string;

  constructor(private readonly notes: string) {}

  beside(path: string): string {
    const directory = dirname(path);
    if (directory !== this.noted) {
      this.noted = directory;
      attempt(() => {
        makeDirectory(this.notes);
        writeFileSync(join(this.notes, this.note), directory);
      });
    }
    return temporaryIn(directory, this.note);
  }

  clearLeftovers(): void {
    for (const note of existsSync(this.notes) ? readdirSync(this.notes) : []) {
      const [, pid] = /^(\d+)-[\da-f]{8}$/.exec(note) ?? [];
      if (!pid || attempt(() => process.kill(Number(pid), 0))) continue;
      attempt(() => {
        rmSync(temporaryIn(readFileSync(join(this.notes, note), 'utf8'), note), { force: true });
        rmSync(join(this.notes, note));
      });
    }
  }

  close(): void {
    if (this.noted) attempt(() => rmSync(join(this.notes, this.note)));
  }
}

/** Tidiness must not stop an export from a store whose disk is full. */
function attempt(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}
