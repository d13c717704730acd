import { groupBy } from '../captions/grouping';
import type { Features } from '../features/kinds';
import type { MixedMediaGraph } from '../graph/index';
import { mediumOf } from '../protocol/file-kinds';
import { linkInBulk } from './bulk-links';
import {
  createGraph,
  dimensionsOf,
  type FeatureConfig,
  SENSES,
  type Sense,
  vectorsOf,
} from './feature-config';
import { IndexedGraph } from './indexed-graph';
import { DRIFT, type ItemFeatures, LARGE, type Snapshot, type SnapshotLayer } from './snapshot';
import { fitSpace, projectEach, type Space } from './space';

type SnapshotItem = Omit<ItemFeatures, 'description'>;
/** Absent for a content that has left the cache. */
type FeatureLookup = (content: string) => Features | undefined;

/** Descriptions are read and projected this many at a time, which bounds the memory. */
const BATCH = 1200;
/** A space is fitted on at most this many items of each medium. */
const SAMPLE = 6000;
/** Linking more vectors than this, one by one, takes longer than linking all anew. */
const MOST_MENDED = 2000;

function described(items: SnapshotItem[], describe: FeatureLookup): ItemFeatures[] {
  return items.flatMap((item) => {
    const description = describe(item.content);
    return description ? [{ ...item, description }] : [];
  });
}

/** Fits the spaces to the items, and links them. */
export function takeSnapshot(
  config: FeatureConfig,
  items: SnapshotItem[],
  describe: FeatureLookup,
): Snapshot {
  const sample = [...groupBy(items, ({ file }) => mediumOf(file)).values()].flatMap((some) =>
    some.filter((_, index) => index % Math.ceil(some.length / SAMPLE) === 0),
  );
  const examples = described(sample, describe);
  const spaces = SENSES.flatMap((sense) => {
    const vectors = examples.flatMap(({ description }) => vectorsOf(config, sense, description));
    return vectors.length > 0 ? [{ sense, space: fitSpace(config, sense, vectors) }] : [];
  });

  const graph = createGraph(config);
  const placed: SnapshotItem[] = [];
  for (let at = 0; at < items.length; at += BATCH) {
    const batch = described(items.slice(at, at + BATCH), describe);
    const descriptions = batch.map(({ description }) => description);
    for (const { sense, space } of spaces) {
      for (const [index, vectors] of projectEach(config, sense, space, descriptions).entries())
        graph.set(batch[index].file, { [sense]: vectors }, { defer: true });
    }
    placed.push(...batch.map(({ file, content }) => ({ file, content })));
  }
  for (const { sense } of spaces) linkInBulk(graph, sense);
  return snapshotOf(config, graph, placed, spaces, 0);
}

/** Brings a large snapshot up to date in the spaces that it has. Absent where a new one is due. */
export function mendSnapshot(
  config: FeatureConfig,
  before: Snapshot,
  items: SnapshotItem[],
  describe: FeatureLookup,
): Snapshot | undefined {
  if (before.files.length <= LARGE) return undefined;
  const indexed = new IndexedGraph(config, items, {}, before);
  const mended = before.mended + indexed.drift.changed;
  if (mended > DRIFT * before.files.length || indexed.unplaced.size > MOST_MENDED) return undefined;
  const { graph, unplaced, spaces } = indexed;
  indexed.place(
    described(
      items.filter(({ file }) => unplaced.has(file)),
      describe,
    ),
  );
  if (indexed.outgrown || graph.pending > MOST_MENDED) return undefined;
  return snapshotOf(
    config,
    graph,
    items.filter(({ file }) => !unplaced.has(file)),
    SENSES.filter((sense) => graph.holders(sense) > 0).map((sense) => ({ sense, space: spaces[sense] })),
    mended,
  );
}

function snapshotOf(
  config: FeatureConfig,
  graph: MixedMediaGraph,
  items: SnapshotItem[],
  spaces: { sense: Sense; space: Space }[],
  mended: number,
): Snapshot {
  const files = items.map(({ file }) => file);
  const layers = spaces.map(({ sense, space }): SnapshotLayer => {
    const values = files.map((file) => graph.valuesOf(graph.objectNode(file) ?? -1, sense));
    const all = values.flat();
    const dimensions = dimensionsOf(config, sense);
    const vectors = new Float32Array(all.length * dimensions);
    for (const [row, value] of all.entries()) vectors.set(graph.vector(value), row * dimensions);
    const counts = Int32Array.from(values, ({ length }) => length);
    return { sense, space, counts, vectors, links: graph.exportLinks(sense, files) };
  });
  return { files, contents: items.map(({ content }) => content), layers, mended };
}
