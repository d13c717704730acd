import type { Collection } from '../../collection/collection';
import { dimensionsOf, isRegional, SENSES, type Sense } from '../../collection/feature-config';
import type { Features } from '../../features/kinds';
import type { Node } from '../../graph/index';
import { addScaled, normalise, spread } from '../../math/index';
import type { Meanings } from '../../protocol/meanings';
import type { Searchable } from '../../retrieval/query';
import { groupBySenses } from '../../suggest/item-graph';
import { concatenated, pooled } from '../../suggest/ranking/embeddings';
import { derived } from '../derived';

/** The items of one medium, each with its node in the graph. */
export type SearchableItems = Searchable & { nodes: Node[] };

/** What holds while no vector changes, whatever happens to the captions. */
const searchablesOf = derived(
  (graph: Collection['graph']) => ({
    usual: usualSenses(graph, graph.objects()),
    bySenses: new Map<string, SearchableItems>(),
  }),
  (graph) => SENSES.map((sense) => graph.versionOf(sense)),
);

/** The senses that most of these items have. */
export const usualSenses = (graph: Collection['graph'], items: Iterable<number>) =>
  (groupBySenses(graph, items)[0]?.senses ?? ['looks']) as Sense[];

function joined({ config }: Collection, senses: Sense[], vectorsOf: (sense: Sense) => Float32Array[]) {
  const parts = senses.map((sense) => {
    const vectors = vectorsOf(sense);
    return vectors.length === 1 && !isRegional(config, sense)
      ? vectors[0]
      : pooled(vectors, dimensionsOf(config, sense));
  });
  return concatenated(
    parts,
    senses.map(() => 1),
  );
}

/** The vector of an item that the graph lacks. */
export function vectorFor(collection: Collection, senses: Sense[], description: Features): Float32Array {
  const [values] = collection.indexed.project([description]);
  return joined(collection, senses, (sense) => values[sense]);
}

/** The items that have most of the senses, with one vector each: a picture finds clips too, a clip only clips. */
export function searchableIn(
  collection: Collection,
  senses = searchablesOf(collection.graph).usual,
): SearchableItems {
  const { graph } = collection;
  const { bySenses } = searchablesOf(graph);
  let items = bySenses.get(senses.join());
  if (items) return items;
  const seen = [...graph.objects()].filter(
    (item) => senses.reduce((count, sense) => count + Number(graph.has(item, sense)), 0) > senses.length / 2,
  );
  const files = seen.map((item) => graph.label(item));
  const byNode = new Int32Array(graph.size).fill(-1);
  for (let position = 0; position < seen.length; position++) byNode[seen[position]] = position;
  const positionOf = (item = -1) => (byNode[item] >= 0 ? byNode[item] : undefined);
  items = {
    graph,
    files,
    nodes: seen,
    positions: { get: (file) => positionOf(graph.objectNode(file)) },
    vectors: seen.map((item) =>
      joined(collection, senses, (sense) => graph.valuesOf(item, sense).map((value) => graph.vector(value))),
    ),
  };
  bySenses.set(senses.join(), items);
  return items;
}

/** The share of a cosine that comes from meanings, beside looks. Tuned with Corel5k's training pictures as queries. */
const MEANING_SHARE = 0.7;
const MEANING_SAMPLE = 300;
/** An item with no meaning would be ranked too low, so meanings are used only once nearly all have one. */
const LEAST_COVERAGE = 0.95;

/** Joins looks with meanings. These are centred, since all pictures lie to one side of the model's space. */
export const detailsFor = derived(
  ({ files, vectors }: Searchable, meanings: Meanings) => {
    const sample = spread(files, MEANING_SAMPLE);
    const known = sample.flatMap((file) => meanings.ofItem(file) ?? []);
    if (known.length === 0 || known.length < LEAST_COVERAGE * sample.length) return undefined;
    const mean = new Float32Array(known[0].length);
    for (const meaning of known) addScaled(mean, meaning, 1 / known.length);

    function join(vector: Float32Array, meaning: Float32Array = mean): Float32Array {
      const centred = meaning.slice();
      addScaled(centred, mean, -1);
      return concatenated([vector, normalise(centred)], [1 - MEANING_SHARE, MEANING_SHARE]);
    }
    return {
      join,
      detailOf: (position: number) => join(vectors[position], meanings.ofItem(files[position])),
    };
  },
  (_, meanings) => [meanings.revision],
);
