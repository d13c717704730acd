import type { FeatureConfig } from '../../collection/feature-config';
import type { EngineOptions } from '../../protocol/engine';
import { serveParent } from '../process/child';
import type { EmbedProgress } from '../shards/embed';
import { importShards } from '../shards/import-shards';
import { type ShardTask, writeShard } from '../shards/write-shard';
import type { Report } from './change-feed';
import { type Indexer, openIndexer } from './indexer';

export type IndexerProcess = Indexer & typeof functions;

const functions = { open, embed };
const worker = serveParent<{ report(report: Report): void; progress: EmbedProgress }>(functions);

/** Opening is a call so that a store that cannot be opened is an error reply, not a crash. */
async function open(options: EngineOptions, config: FeatureConfig, remembered: string) {
  await importShards(options, config);
  const indexer = openIndexer(options, config, worker.report.asEvent);
  Object.assign(functions, indexer);
  return indexer.scan(remembered);
}

/** In place of opening a folder, writes one shard of its vectors. */
function embed(task: ShardTask) {
  // Schedulers and terminals signal every process of a task, and an exit takes the draft away.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
  return writeShard(task, worker.progress.asEvent);
}
