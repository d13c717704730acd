import type { Entry } from '../../captions/entry';
import { Collection } from '../../collection/collection';
import type { FeatureConfig } from '../../collection/feature-config';
import { MeaningTables, type PackedMeanings } from '../../collection/meaning-table';
import type { Snapshot } from '../../collection/snapshot';
import { mendSnapshot, takeSnapshot } from '../../collection/take-snapshot';
import { VectorCache } from '../../collection/vector-cache';
import type { EngineOptions } from '../../protocol/engine';
import { openStore, type Store } from '../../store/index';
import { methodFor } from '../presets';
import { analysisCacheOf } from './analysis-cache';

/** One collection, as the worker has it. */
export interface CollectionInput {
  options: EngineOptions;
  config: FeatureConfig;
  directory: string;
  /** By name. */
  entries: Entry[];
  /** Of the captioned items, and of the terms. */
  meanings?: { items: PackedMeanings; terms: PackedMeanings; cacheKey?: string };
}

export async function withStore<Result>({ options }: CollectionInput, work: (store: Store) => Result) {
  const store = openStore(options.store);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

export function snapshotOf({ config, entries }: CollectionInput, store: Store, before?: Snapshot): Snapshot {
  const vectors = new VectorCache(store, config);
  const items = entries.flatMap(({ file, content }) => (content ? [{ file, content }] : []));
  const describe = (content: string) => vectors.get(content);
  return (before && mendSnapshot(config, before, items, describe)) ?? takeSnapshot(config, items, describe);
}

/** The cached snapshot serves even if some pictures have changed since. */
export function rebuild(input: CollectionInput, store: Store) {
  const collection = new Collection(input.config);
  collection.update({ entries: input.entries, removed: [] });
  collection.adopt(analysisCacheOf(input).snapshot.get() ?? snapshotOf(input, store));
  const meanings = new MeaningTables((file) => collection.entries.get(file)?.content);
  if (input.meanings) {
    meanings.items.adopt(input.meanings.items);
    meanings.terms.adopt(input.meanings.terms);
  }
  return {
    collection,
    meanings,
    method: methodFor(input.options, input.config, collection.spreads, meanings),
  };
}
