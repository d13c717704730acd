import type { Snapshot } from '../../collection/snapshot';
import type { Evaluation } from '../../protocol/engine';
import { minePatterns, type Patterns } from '../../retrieval/patterns';
import type { LoggedSession } from '../../retrieval/query';
import { evaluate } from '../../suggest/tuning/evaluation';
import { tune } from '../../suggest/tuning/tuning';
import { auditStudy } from '../audit/analysis';
import { serveParent } from '../process/child';
import { searchableIn } from '../search/searchable';
import type { Tuning } from './findings';
import { type CollectionInput, rebuild, snapshotOf, withStore } from './study';

const analyst = {
  mine: (study: CollectionInput, log: LoggedSession[]): Promise<Patterns> =>
    withStore(study, (findings, store) =>
      minePatterns(searchableIn(rebuild(study, findings, store).collection), log),
    ),

  audit: auditStudy,

  /** It is handed over through the cache, and returned only if it does not fit there. */
  snapshot: (study: CollectionInput): Promise<Snapshot | undefined> =>
    withStore(study, (findings, store) => {
      const snapshot = snapshotOf(study, store, findings.snapshot.get());
      return findings.snapshot.put(snapshot) ? undefined : snapshot;
    }),

  tune: (study: CollectionInput): Promise<Tuning> =>
    withStore(study, (findings, store) => {
      const { collection, method } = rebuild(study, findings, store);
      const { graph, drift } = collection;
      // A fit on a stale snapshot will do for the editor, but is not the one that this collection always gets.
      const signature = drift.changed === 0 ? collection.signature : '';
      const tuning = { fit: tune(graph, method), signature, captions: graph.holders('terms') };
      findings.tuning.put(tuning);
      return tuning;
    }),

  evaluate: (study: CollectionInput): Promise<Evaluation> =>
    withStore(study, (findings, store) => {
      const { collection, method } = rebuild(study, findings, store);
      return evaluate(collection.graph, method, (file) => !collection.entries.get(file)?.source);
    }),
};
export type Analyst = typeof analyst;

serveParent(analyst);
