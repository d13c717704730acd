import { type Description, FEATURES } from '../features/kinds';
import type { Store } from '../store/index';
import { createGraph, dimensionsOf, type Layout, vectorsOf } from './layout';
import { fitSpace, project, type Space } from './space';

/** The slow part of a graph, as finished arrays: its pictures' vectors and the links between them. */
export interface Snapshot {
  files: string[];
  contents: string[];
  space: Space;
  /** How many of the vectors are each file's. */
  counts: Int32Array;
  vectors: Float32Array;
  links: { neighbours: Int32Array; similarities: Float32Array };
}

export interface Described {
  file: string;
  content: string;
  description: Description;
}

/** Grows when the same descriptions would give another snapshot. */
const SNAPSHOT_VERSION = 1;

/** A folder's latest snapshot in the cache. */
export function snapshotSlot(store: Store, folder: string, { features, k }: Layout) {
  const table = store.cache.table<Snapshot>('snapshots');
  const key = `${SNAPSHOT_VERSION} ${features} ${FEATURES[features].version} ${k} ${folder}`;
  return { get: () => table.get(key), put: (snapshot: Snapshot) => table.put(key, snapshot) };
}

export function takeSnapshot(layout: Layout, items: Described[]): Snapshot {
  const files = items.map(({ file }) => file);
  const raw = items.map(({ description }) => vectorsOf(layout, description));
  const space = fitSpace(layout, raw.flat());
  const counts = Int32Array.from(raw, (rows) => rows.length);
  const vectors = new Float32Array(counts.reduce((sum, count) => sum + count, 0) * dimensionsOf(layout));
  const graph = createGraph(layout);
  let offset = 0;
  raw.forEach((rows, index) => {
    const looks = rows.map((row) => project(layout, space, row));
    graph.set(files[index], { looks }, { defer: true });
    for (const vector of looks) {
      vectors.set(vector, offset);
      offset += vector.length;
    }
  });
  graph.link();
  const contents = items.map(({ content }) => content);
  return { files, contents, space, counts, vectors, links: graph.exportLinks('looks', files) };
}
