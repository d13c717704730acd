import type { FeatureConfig } from '../../collection/feature-config';
import { VectorCache } from '../../collection/vector-cache';
import type { EngineOptions } from '../../protocol/engine';
import { isPreviewKey } from '../../protocol/file-kinds';
import { stampOf, statFile } from '../../scan/files';
import { openStore, type Store } from '../../store/index';
import { meaningsIn } from '../indexer/meaning-calls';
import { NotedRaws } from '../indexer/noted-raws';
import { headerOf, itemsIn } from './shard-file';
import { shardsAt } from './shard-set';

/** A commit copies every page that it touches, so small ones cost more for each item as the cache grows. */
const ITEMS_A_COMMIT = 16_384;

/**
 * Copies shards into the cache, as if their items had been indexed here. The scan then finds a file's vectors by its
 * stamp, and an extractor finds those of a copied or renamed file by its content.
 */
export async function importShards(options: EngineOptions, config: FeatureConfig): Promise<void> {
  const shards = options.captionsOnly ? [] : shardsAt(options.vectors);
  if (shards.length === 0) return;
  const store = openStore(options.store);
  await copyShards(shards, options.folder, store, new VectorCache(store, config)).finally(store.close);
}

async function copyShards(shards: string[], folder: string, store: Store, vectors: VectorCache) {
  const imported = store.cache.table<string>('imported shards');
  const noted = new NotedRaws(store, folder, vectors);
  let writes: Promise<unknown>[] = [];
  let last: { path: string; stamp: string } | undefined;
  async function commit(): Promise<void> {
    await Promise.all(writes);
    writes = [];
    if (last && !vectors.contentOf(last.path, last.stamp))
      throw new Error('The shards could not be added to the cache. Is the disk that holds the store full?');
  }
  for (const shard of shards) {
    const [key, shardStamp] = [`${folder} ${shard}`, stampOf(statFile(shard))];
    if (imported.get(key) === shardStamp) continue;
    const { meaningKey } = headerOf(shard);
    const meanings = meaningKey ? meaningsIn(store, meaningKey, 'items') : undefined;
    for (const { file, stamp, content, description, meaning } of itemsIn(shard)) {
      // Only an extractor can tell whether the user's notes know this file by another key.
      if (isPreviewKey(content) && noted.mayInclude(file, stamp)) continue;
      last = { path: `${folder}/${file}`, stamp };
      if (meaning) void meanings?.put(content, meaning);
      if (writes.push(vectors.put(last.path, stamp, content, description)) >= ITEMS_A_COMMIT) await commit();
    }
    writes.push(imported.put(key, shardStamp));
  }
  await commit();
}
