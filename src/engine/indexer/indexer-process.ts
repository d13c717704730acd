import type { Layout } from '../../collection/layout';
import type { EngineOptions } from '../../protocol/engine';
import { serveParent } from '../child';
import { type Indexer, openIndexer } from './indexer';
import type { Report } from './reporter';

export type IndexerProcess = Indexer & { open: typeof open };

const functions = { open };
const worker = serveParent<{ report(report: Report): void }>(functions);

/** Opening is a call so that a store that cannot be opened is an error reply, not a crash. */
function open(options: EngineOptions, layout: Layout, remembered: string) {
  const indexer = openIndexer(options, layout, worker.report.asEvent);
  Object.assign(functions, indexer);
  return indexer.scan(remembered);
}
