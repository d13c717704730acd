import type { Layout } from '../collection/layout';
import type { EngineOptions } from '../protocol/engine';
import { serveParent } from './child';
import { Indexer, type Report } from './indexer';

export type IndexerProcess = Indexer & { open: typeof open };

const functions: Record<string, unknown> = { open };
const worker = serveParent<{ report(report: Report): void }>(functions);

/** Opening is a call of its own so that a store that cannot be opened is an error reply, not a crash. */
function open(options: EngineOptions, layout: Layout): void {
  const indexer = new Indexer(options, layout, worker.report.asEvent);
  for (const name of Object.getOwnPropertyNames(Indexer.prototype)) {
    functions[name] = Reflect.get(indexer, name).bind(indexer);
  }
}
