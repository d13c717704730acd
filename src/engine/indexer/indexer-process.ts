import type { FeatureConfig } from '../../collection/feature-config';
import type { EngineOptions } from '../../protocol/engine';
import { serveParent } from '../process/child';
import type { Report } from './change-feed';
import { type Indexer, openIndexer } from './indexer';

export type IndexerProcess = Indexer & { open: typeof open };

const functions = { open };
const worker = serveParent<{ report(report: Report): void }>(functions);

/** Opening is a call so that a store that cannot be opened is an error reply, not a crash. */
function open(options: EngineOptions, config: FeatureConfig, remembered: string) {
  const indexer = openIndexer(options, config, worker.report.asEvent);
  Object.assign(functions, indexer);
  return indexer.scan(remembered);
}
