/** The queue through which this window adds to the engine's history. */
import pLimit from 'p-limit';
import type { EngineClient } from '../engine-clients';

/** Runs changes and undos one after another, so that each starts from what the last one left. */
export const queueChange = pLimit(1);

/** Queues a change. Resolves to its entry in the history, or to nothing if it changed nothing. */
export function record(
  collection: EngineClient,
  change: () => Promise<unknown>,
): Promise<string | undefined> {
  const latest = async () => (await collection.engine.history()).undo?.batch;
  return queueChange(async () => {
    const before = await latest();
    await change();
    const after = await latest();
    return after === before ? undefined : after;
  });
}
