import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Draft, DraftUpdate } from '../../protocol/drafts';

const nameFor = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 32);

/** A longer list of items has a file of its own, so that it is not written again at every key. */
const MOST_FILES_INSIDE = 1000;

const listOf = (path: string) => `${path}.items`;

/**
 * One collection's drafts, in a small file each, so that two windows never write over each other's. Writes
 * are synchronous because a reload ends the extension host without waiting.
 */
export class DraftStore {
  private readonly directory: string;

  constructor(storage: string, folder: string) {
    this.directory = join(storage, nameFor(folder));
    mkdirSync(this.directory, { recursive: true, mode: 0o700 });
  }

  all(): Draft[] {
    const names = readdirSync(this.directory).filter((name) => name.endsWith('.json'));
    return names.flatMap((name) => {
      const path = join(this.directory, name);
      const draft = read<DraftUpdate>(path);
      return draft ? { ...draft, files: draft.files ?? read<string[]>(listOf(path)) ?? [] } : [];
    });
  }

  keep(update: DraftUpdate): void {
    const path = this.pathOf(update.id);
    const files = update.files ?? read<DraftUpdate>(path)?.files;
    const isLong = files && files.length > MOST_FILES_INSIDE;
    if (isLong) write(listOf(path), files);
    write(path, { ...update, files: isLong ? undefined : files });
  }

  drop(id: string): void {
    const path = this.pathOf(id);
    for (const each of [path, listOf(path)]) rmSync(each, { force: true });
  }

  /** Follows items, or whole subfolders, to their new paths. */
  move(moves: { from: string; to: string }[]): void {
    const targets = new Map(moves.map(({ from, to }) => [from, to]));
    const moved = (path: string): string => {
      const slash = path.lastIndexOf('/');
      return targets.get(path) ?? (slash < 0 ? path : moved(path.slice(0, slash)) + path.slice(slash));
    };
    for (const draft of this.all()) {
      const files = draft.files.map(moved);
      if (files.some((file, index) => file !== draft.files[index])) this.keep({ ...draft, files });
    }
  }

  private pathOf(id: string): string {
    return join(this.directory, `${nameFor(id)}.json`);
  }
}

function write(path: string, value: unknown): void {
  writeFileSync(`${path}.new`, JSON.stringify(value));
  renameSync(`${path}.new`, path);
}

/** A file that a power cut has emptied must not hide the other drafts. */
function read<Value>(path: string): Value | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}
