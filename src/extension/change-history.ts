import type { BufferChange } from './buffers';
import type { Collection } from './collection';

/** One batch of edits. The engine journals the files that it wrote, but knows nothing of buffers. */
export interface Change {
  collection: Collection;
  /** The engine's name for it, if it wrote any file. */
  batch?: string;
  written: string[];
  buffers: BufferChange[];
}

/** This window's changes that have not been undone, oldest first. */
export const changes: Change[] = [];

let lastTurn: Promise<unknown> = Promise.resolve();

/** Runs edits and undos one after another, so that each starts from the text that the last one left. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => {});
  return turn;
}
