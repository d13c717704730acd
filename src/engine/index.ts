import { resolve } from 'node:path';
import type { Engine, EngineEvents, EngineOptions } from '../protocol/engine';
import { LocalEngine } from './local-engine';
import { Session } from './session';

/** Opens a folder as a collection, with the graph in this thread. Indexing starts at once. */
export function openEngine(options: EngineOptions, events: Partial<EngineEvents> = {}): Engine {
  const absolute = {
    ...options,
    folder: resolve(options.folder),
    store: options.store && resolve(options.store),
  };
  return new LocalEngine(new Session(absolute, events));
}
