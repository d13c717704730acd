import { Collection } from '../collection/collection';
import type { Entry } from '../collection/entry';
import type { Layout } from '../collection/layout';
import { type Snapshot, takeSnapshot } from '../collection/snapshot';
import { VectorCache } from '../collection/vector-cache';
import type { EngineOptions, Evaluation } from '../protocol/engine';
import { openStore, type Store } from '../store/index';
import { evaluate } from '../suggest/evaluation';
import { tune } from '../suggest/tuning';
import { serveParent } from './child';
import { findingsFor, type Tuning } from './findings';
import { methodFor } from './presets';

/** One collection, as the worker has it. */
export interface Study {
  options: EngineOptions;
  layout: Layout;
  directory: string;
  /** By name. */
  entries: Entry[];
}

type Findings = ReturnType<typeof findingsFor>;

async function withStore<Result>(
  study: Study,
  work: (findings: Findings, store: Store) => Result | Promise<Result>,
) {
  const store = openStore(study.options.store);
  try {
    return await work(findingsFor(store, study.options, study.layout, study.directory), store);
  } finally {
    await store.close();
  }
}

function snapshotOf({ layout, entries }: Study, store: Store): Snapshot {
  const vectors = new VectorCache(store, layout);
  const described = entries.flatMap(({ file, content }) => {
    const description = content && vectors.get(content);
    return content && description ? [{ file, content, description }] : [];
  });
  return takeSnapshot(layout, described);
}

/** The cached snapshot serves even if some pictures have changed since. */
function rebuild(study: Study, findings: Findings, store: Store) {
  const collection = new Collection(study.layout);
  collection.update({ entries: study.entries, removed: [] });
  collection.adopt(findings.snapshot.get() ?? snapshotOf(study, store));
  return { collection, method: methodFor(study.options, study.layout, collection.space.spreads) };
}

const analyst = {
  snapshot: (study: Study): Promise<Snapshot> =>
    withStore(study, (findings, store) => {
      const snapshot = snapshotOf(study, store);
      void findings.snapshot.put(snapshot);
      return snapshot;
    }),

  tune: (study: Study): Promise<Tuning> =>
    withStore(study, (findings, store) => {
      const { collection, method } = rebuild(study, findings, store);
      const { graph, drift } = collection;
      // A fit on a stale snapshot will do for the editor, but is not the one that this collection always gets.
      const signature = drift.changed === 0 ? collection.signature : '';
      const tuning = { fit: tune(graph, method), signature, captions: graph.holders('terms') };
      void findings.tuning.put(tuning);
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
