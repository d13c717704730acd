import { dirname } from 'node:path';
import { nameIn } from '../collection/paths';
import type { Table, UserData } from '../store/index';
import type { Change } from './changes';

/** Over all folders. The newest batch is kept whatever its size. */
const MAX_BATCHES = 1000;
const MAX_BYTES = 256 * 2 ** 20;
/** A rough figure for what a change, and each of its items, takes in paths and field names. */
const BYTES_PER_NAME = 200;

export interface Batch {
  id: string;
  /** The real path of the folder that it was made from. */
  folder: string;
  changes: Change[];
}

interface Summary {
  id: string;
  bytes: number;
  /** Everything that the batch names lies under one of these. */
  roots: string[];
}

/** The batches that can be undone, in order. Use it inside a transaction of the user data. */
export class History {
  private readonly batches: Table<Batch>;
  private readonly order: Table<Summary[]>;

  constructor(userData: UserData) {
    this.batches = userData.table('undo-batches');
    this.order = userData.table('undo-order');
  }

  /** A new batch goes last, a known one keeps its place, and one with no changes is forgotten. */
  save(batch: Batch): void {
    const summaries = this.summaries();
    const known = summaries.findIndex(({ id }) => id === batch.id);
    const place = known < 0 ? summaries.length : known;
    if (batch.changes.length > 0) {
      summaries[place] = summarise(batch);
      this.batches.put(batch.id, batch);
    } else {
      summaries.splice(place, 1);
      this.batches.remove(batch.id);
    }
    this.order.put('', summaries);
  }

  /** Forgets the oldest batches past the limits. */
  trim(): void {
    const summaries = this.summaries();
    let bytes = summaries.reduce((sum, summary) => sum + summary.bytes, 0);
    let first = 0;
    while (first < summaries.length - 1 && (summaries.length - first > MAX_BATCHES || bytes > MAX_BYTES)) {
      bytes -= summaries[first].bytes;
      this.batches.remove(summaries[first++].id);
    }
    if (first > 0) this.order.put('', summaries.slice(first));
  }

  get(id: string): Batch | undefined {
    return this.batches.get(id);
  }

  /** The batches that may have files under a folder, newest first. */
  *near(folder: string): Generator<Batch> {
    const overlaps = (root: string) => root === folder || nameIn(root, folder) || nameIn(folder, root);
    for (const { id, roots } of this.summaries().reverse()) {
      const batch = roots.some(overlaps) && this.batches.get(id);
      if (batch) yield batch;
    }
  }

  private summaries(): Summary[] {
    return this.order.get('') ?? [];
  }
}

function summarise({ id, folder, changes }: Batch): Summary {
  const roots = new Set([folder]);
  let bytes = 0;
  for (const change of changes) {
    bytes += (1 + change.subjects.length) * BYTES_PER_NAME;
    if (change.kind === 'patch') bytes += change.middle.length;
    if (change.kind === 'write') bytes += (change.before?.length ?? 0) + (change.after?.length ?? 0);
    for (const { path } of [change, ...(change.resolvedSubjects ?? [])]) {
      if (!nameIn(folder, path)) roots.add(dirname(path));
    }
  }
  return { id, bytes, roots: [...roots] };
}
