/** How this window adds to the engine's history, which is the only one. */
import type { EngineClient } from '../engine-client';

let lastTurn: Promise<unknown> = Promise.resolve();

/** Runs changes and undos one after another, so that each starts from what the last one left. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => {});
  return turn;
}

/** Makes a change in its turn. Resolves to its entry in the history, or to nothing if it changed nothing. */
export function record(
  collection: EngineClient,
  change: () => Promise<unknown>,
): Promise<string | undefined> {
  const latest = async () => (await collection.engine.history()).undo?.batch;
  return inTurn(async () => {
    const before = await latest();
    await change();
    const after = await latest();
    return after === before ? undefined : after;
  });
}
