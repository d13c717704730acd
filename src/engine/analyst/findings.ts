import { cacheKeyOf, type Layout } from '../../collection/layout';
import type { Snapshot } from '../../collection/snapshot';
import type { EngineOptions } from '../../protocol/engine';
import type { Store } from '../../store/index';
import type { Fit } from '../../suggest/method';

export interface Tuning {
  fit: Fit;
  /** Of the collection that it was fitted on. */
  signature: string;
  captions: number;
}

/** Grows when the same pictures and captions would give another snapshot or fit. */
const VERSION = 6;

/** Where the cache keeps the analyst's latest results for one collection of a folder. */
export function findingsFor(store: Store, options: EngineOptions, layout: Layout, directory: string) {
  function slot<Value>(name: string, ...variant: unknown[]) {
    const table = store.cache.table<Value>(name);
    const key = JSON.stringify([
      VERSION,
      cacheKeyOf(layout),
      layout.k,
      options.folder,
      directory,
      ...variant,
    ]);
    return { get: () => table.get(key), put: (value: Value) => table.put(key, value) };
  }
  return { snapshot: slot<Snapshot>('snapshots'), tuning: slot<Tuning>('tunings', options.method) };
}
