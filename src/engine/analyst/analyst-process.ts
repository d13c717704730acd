import type { Snapshot } from '../../collection/snapshot';
import type { Evaluation } from '../../protocol/engine';
import { mine, type Patterns } from '../../retrieval/patterns/index';
import type { LoggedSession } from '../../retrieval/query';
import { evaluate } from '../../suggest/evaluation';
import { tune } from '../../suggest/tuning';
import { auditStudy } from '../audit/analysis';
import { serveParent } from '../child';
import { searchableIn } from '../search/searchable';
import type { Tuning } from './findings';
import { rebuild, type Study, snapshotOf, withStore } from './study';

const analyst = {
  mine: (study: Study, log: LoggedSession[]): Promise<Patterns> =>
    withStore(study, (findings, store) =>
      mine(searchableIn(rebuild(study, findings, store).collection), log),
    ),

  audit: auditStudy,

  /** It is handed over through the cache, and returned only if it does not fit there. */
  snapshot: (study: Study): Promise<Snapshot | undefined> =>
    withStore(study, (findings, store) => {
      const snapshot = snapshotOf(study, store, findings.snapshot.get());
      return findings.snapshot.put(snapshot) ? undefined : snapshot;
    }),

  tune: (study: Study): Promise<Tuning> =>
    withStore(study, (findings, store) => {
      const { collection, method } = rebuild(study, findings, store);
      const { graph, drift } = collection;
      // A fit on a stale snapshot will do for the editor, but is not the one that this collection always gets.
      const signature = drift.changed === 0 ? collection.signature : '';
      const tuning = { fit: tune(graph, method), signature, captions: graph.holders('terms') };
      findings.tuning.put(tuning);
      return tuning;
    }),

  evaluate: (study: Study): Promise<Evaluation> =>
    withStore(study, (findings, store) => {
      const { collection, method } = rebuild(study, findings, store);
      return evaluate(collection.graph, method, (file) => !collection.entries.get(file)?.source);
    }),
};
export type Analyst = typeof analyst;

serveParent(analyst);
