// For child processes only: it loads native code.
import type { Links, MixedMediaGraph, Node, VectorAttribute } from '../graph/index';
import { TopK } from '../math/index';

/** Up to this many objects, comparing every pair takes about as long as building an index. */
const MOST_EXACT = 6000;

/** HNSW's settings. They find 99% of the neighbours among 100,000 crops of Corel5k, Flickr8k and emoji. */
const INDEX = { connectivity: 16, expansion_add: 64, expansion_search: 48, multi: false };
const BATCH = 4096;
/** So that the same vectors give the same links. An index searches with no more threads than built it. */
const THREADS = 1;

/** Links a vector attribute of many objects by an approximate index. Few are left to `graph.link`. */
export function linkInBulk(graph: MixedMediaGraph, name: string): void {
  const attribute = graph.attributes[name];
  const usearch = graph.holders(name) > MOST_EXACT && loadUsearch();
  if (!usearch || attribute.kind !== 'vectors') return;
  const objects = [...graph.objects()];
  const values = objects.map((object) => graph.valuesOf(object, name));
  const siblings = values.reduce((most, { length }) => Math.max(most, length), 0);
  graph.importLinks(
    name,
    objects.map((object) => graph.label(object)),
    approximateLinks(usearch, graph, attribute, values.flat(), siblings),
  );
}

type Usearch = typeof import('usearch');

/** It has no binary for Windows on Arm, nor for musl. */
function loadUsearch(): Usearch | undefined {
  try {
    return require('usearch');
  } catch {
    return undefined;
  }
}

/** The index only proposes: the similarities are exact. `siblings` is the most values that one object has. */
function approximateLinks(
  { BatchMatches, Index, MetricKind, ScalarKind }: Usearch,
  graph: MixedMediaGraph,
  { dimensions, metric, k }: VectorAttribute,
  values: Node[],
  siblings: number,
): Links {
  const index = new Index({
    ...INDEX,
    dimensions,
    metric: metric === 'dot' ? MetricKind.IP : MetricKind.L2sq,
    quantization: ScalarKind.F32,
  });
  function* batches() {
    for (let start = 0; start < values.length; start += BATCH) {
      const some = values.slice(start, start + BATCH);
      yield { start, some, vectors: some.map((value) => graph.vector(value)) };
    }
  }
  for (const { start, some, vectors } of batches())
    index.add(
      BigUint64Array.from(some, (_, offset) => BigInt(start + offset)),
      vectors,
      THREADS,
    );

  const neighbours = new Int32Array(values.length * k).fill(-1);
  const similarities = new Float32Array(neighbours.length);
  for (const { start, some, vectors } of batches()) {
    const matches = index.search(vectors, k + siblings, THREADS);
    some.forEach((value, offset) => {
      const best = new TopK(k);
      for (const key of (matches instanceof BatchMatches ? matches.get(offset) : matches).keys) {
        const other = values[Number(key)];
        if (graph.ownerOf(other) !== graph.ownerOf(value))
          best.offer(Number(key), graph.similarity(value, other));
      }
      const { ids, scores } = best.take();
      neighbours.set(ids, (start + offset) * k);
      similarities.set(scores, (start + offset) * k);
    });
  }
  return { neighbours, similarities };
}
