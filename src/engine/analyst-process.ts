import { Collection } from '../collection/collection';
import type { Entry } from '../collection/entry';
import type { Layout } from '../collection/layout';
import { type Snapshot, snapshotSlot, takeSnapshot } from '../collection/snapshot';
import { VectorCache } from '../collection/vector-cache';
import type { EngineOptions, Metric } from '../protocol/engine';
import { openStore } from '../store/index';
import { evaluate } from '../suggest/evaluation';
import { serveParent } from './child';
import { methodFor } from './presets';

export interface Study {
  options: EngineOptions;
  layout: Layout;
  /** By name. */
  entries: Entry[];
}

/** The snapshot of just these pictures: the cached one if it is that, or else a new one. */
async function snapshot({ options, layout, entries }: Study): Promise<Snapshot> {
  const store = openStore(options.store);
  try {
    const slot = snapshotSlot(store, options.folder, layout);
    const known = entries.flatMap(({ file, content }) => (content ? [{ file, content }] : []));
    const cached = slot.get();
    const unchanged =
      cached?.files.length === known.length &&
      known.every(({ file, content }, i) => cached.files[i] === file && cached.contents[i] === content);
    if (unchanged) return cached;

    const vectors = new VectorCache(store, layout.features);
    const described = known.flatMap((item) => {
      const description = vectors.get(item.content);
      return description ? [{ ...item, description }] : [];
    });
    const taken = takeSnapshot(layout, described);
    await slot.put(taken);
    return taken;
  } finally {
    await store.close();
  }
}

async function score(study: Study): Promise<Metric[]> {
  const collection = new Collection(study.layout);
  collection.update({ entries: study.entries, removed: [] });
  collection.adopt(await snapshot(study));
  return evaluate(collection.graph, methodFor(study.options));
}

const analyst = { snapshot, score };
export type Analyst = typeof analyst;

serveParent(analyst);
