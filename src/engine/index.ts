import { engineCalling } from '../protocol/calls';
import type { Engine, EngineEvents, EngineOptions } from '../protocol/engine';
import { openFolder } from './dispatch';
import { Supervisor } from './process/supervisor';

export { isDocument } from '../captions/documents/kinds';

/** Opens a folder as a collection, with the graph in this thread. Indexing starts at once. */
export function openEngine(options: EngineOptions, events: Partial<EngineEvents> = {}): Engine {
  const { call } = new Supervisor(openFolder, options, events);
  return engineCalling(async (...request) => (await call(...request)).value);
}
