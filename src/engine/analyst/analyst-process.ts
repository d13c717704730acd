import { minePatterns } from '../../retrieval/patterns';
import type { LoggedSession } from '../../retrieval/query';
import { evaluate } from '../../suggest/tuning/evaluation';
import { tune } from '../../suggest/tuning/tuning';
import { type AuditHost, type AuditRequest, auditCollection } from '../audit/analysis';
import { serveParent } from '../process/child';
import { searchableIn } from '../search/searchable';
import { analysisCacheOf, type Tuning } from './analysis-cache';
import { type CollectionInput, rebuild, snapshotOf, withStore } from './rebuild';

const analyst = {
  mine: (input: CollectionInput, log: LoggedSession[]) =>
    withStore(input, (store) => minePatterns(searchableIn(rebuild(input, store).collection), log)),

  audit: (input: CollectionInput, request: AuditRequest): Promise<void> =>
    auditCollection(input, request, host),

  /** It is handed over through the cache, and returned only if it does not fit there. */
  snapshot: (input: CollectionInput) =>
    withStore(input, (store) => {
      const cached = analysisCacheOf(input).snapshot;
      const snapshot = snapshotOf(input, store, cached.get());
      return cached.put(snapshot) ? undefined : snapshot;
    }),

  tune: (input: CollectionInput): Promise<Tuning> =>
    withStore(input, (store) => {
      const { collection, method } = rebuild(input, store);
      const { graph, indexed } = collection;
      // A fit on a stale snapshot will do for the editor, but is not the one that this collection always gets.
      const signature = indexed.drift.changed === 0 ? collection.signature : '';
      const tuning = {
        fit: tune(graph, method),
        signature,
        captions: graph.holders('terms'),
        meanings: input.meanings?.cacheKey,
      };
      analysisCacheOf(input).tuning.put(tuning);
      return tuning;
    }),

  evaluate: (input: CollectionInput) =>
    withStore(input, (store) => {
      const { collection, method } = rebuild(input, store);
      return evaluate(collection.graph, method, (file) => !collection.entries.get(file)?.source);
    }),
};
export type Analyst = typeof analyst;

const host: AuditHost = serveParent<AuditHost>(analyst);
