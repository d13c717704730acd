import { randomUUID } from 'node:crypto';
import { dirname } from 'node:path';
import type { Direction } from '../../protocol/history';
import type { StoreTable, UserData } from '../../store/index';
import { nameIn, overlap } from '../../store/paths';
import type { NoteChange } from '../../user-data/notes';
import type { FileChange } from './changes';

/** Over all folders. The newest batch is kept whatever its size. */
const MAX_BATCHES = 1000;
const MAX_BYTES = 256 * 2 ** 20;
/** A rough figure for what a change, and each of its items, takes in paths and field names. */
const BYTES_PER_NAME = 200;

export const opposite = (direction: Direction): Direction => (direction === 'undo' ? 'redo' : 'undo');

export interface Batch {
  id: string;
  /** The real path of the folder that it was made from. */
  folder: string;
  changes: FileChange[];
  notes?: NoteChange[];
}

/** Earlier versions stored none of these. */
export interface Label {
  title?: string;
  time?: number;
  author?: string;
  /** An earlier batch of the same action, whose id names both. */
  joins?: string;
}

export interface Summary extends Label {
  id: string;
  /** The sizes of the changes that can be undone, and of those that can be redone. */
  bytes: number;
  redoBytes?: number;
  /** Everything that the batch names lies under one of these. The first is its folder. */
  roots: string[];
  /** The direction in which the user skipped it. It is then undone or redone only by name. */
  skipped?: Direction;
  /** Differs after any change to the batch. */
  revision?: string;
}

export const nameOf = ({ id, joins }: Summary) => joins ?? id;

const SIZE = { undo: 'bytes', redo: 'redoBytes' } as const;

/**
 * The batches, in the order in which they were made. Undoing one makes changes too, and redo takes those back, so
 * a batch has a side for each direction: both at once, if it is undone in part. Change it inside a transaction.
 */
export class HistoryStore {
  private readonly sides: Record<Direction, StoreTable<Batch>>;
  private readonly order: StoreTable<Summary[]>;
  private readonly revisions: StoreTable<string>;

  constructor(userData: UserData) {
    this.sides = { undo: userData.table('undo-batches'), redo: userData.table('redo-batches') };
    this.order = userData.table('undo-order');
    this.revisions = userData.table('note revisions');
  }

  /** Differs after any change, by any process. */
  get revision(): string | undefined {
    return this.revisions.get('history');
  }

  get(direction: Direction, id: string): Batch | undefined {
    return this.sides[direction].get(id);
  }

  /** A new batch goes last, a known one keeps its place, and one with nothing on either side is forgotten. */
  save(direction: Direction, batch: Batch, label?: Label): void {
    const summaries = this.summaries();
    const known = summaries.find(({ id }) => id === batch.id);
    const summary = known ?? { id: batch.id, bytes: 0, roots: [], ...label };
    const { bytes, roots } = measure(batch);
    summary[SIZE[direction]] = bytes;
    summary.roots = [...new Set([...summary.roots, ...roots])];
    summary.revision = randomUUID();
    if (bytes > 0) this.sides[direction].put(batch.id, batch);
    else this.sides[direction].remove(batch.id);
    this.list(known ? summaries : [...summaries, summary]);
  }

  /** Sets an action aside in a direction or, with none, puts it back in line. */
  skip(name: string, skipped?: Direction): void {
    this.list(this.summaries().map((each) => (nameOf(each) === name ? { ...each, skipped } : each)));
  }

  /** After a new batch in a folder: forgets what could be redone there, and the oldest batches past the limits. */
  trim(folder: string): void {
    const summaries = this.summaries();
    const forget = (direction: Direction, summary: Summary) => {
      this.sides[direction].remove(summary.id);
      summary[SIZE[direction]] = 0;
    };
    for (const each of summaries) if (each.redoBytes && overlap(each.roots[0], folder)) forget('redo', each);
    const left = summaries.filter(sizeOf);
    let bytes = left.reduce((sum, summary) => sum + sizeOf(summary), 0);
    for (const [place, oldest] of left.slice(0, -1).entries()) {
      if (left.length - place <= MAX_BATCHES && bytes <= MAX_BYTES) break;
      bytes -= sizeOf(oldest);
      forget('undo', oldest);
      forget('redo', oldest);
    }
    this.list(left);
  }

  /** The batches that may have something to undo or redo under a folder, the next one first. */
  near(direction: Direction, folder: string): Summary[] {
    const near = this.summaries().filter(
      (summary) => summary[SIZE[direction]] && summary.roots.some((root) => overlap(root, folder)),
    );
    return direction === 'undo' ? near.reverse() : near;
  }

  private summaries(): Summary[] {
    return this.order.get('') ?? [];
  }

  private list(summaries: Summary[]): void {
    this.order.put('', summaries.filter(sizeOf));
    this.revisions.put('history', randomUUID());
  }
}

const sizeOf = ({ bytes, redoBytes = 0 }: Summary) => bytes + redoBytes;

function measure({ folder, changes, notes = [] }: Batch): Pick<Summary, 'bytes' | 'roots'> {
  const roots = new Set([folder]);
  let bytes = 2 * notes.length * BYTES_PER_NAME;
  for (const change of changes) {
    bytes += (1 + change.subjects.length) * BYTES_PER_NAME;
    if (change.kind === 'patch') bytes += change.middle.length + (change.rows?.length ?? 0);
    if (change.kind === 'write' || change.kind === 'buffer')
      bytes += (change.before?.length ?? 0) + (change.after?.length ?? 0);
    for (const { path } of [change, ...(change.resolvedSubjects ?? [])]) {
      if (!nameIn(folder, path)) roots.add(dirname(path));
    }
  }
  return { bytes, roots: [...roots] };
}
