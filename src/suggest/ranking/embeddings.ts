import type { Node } from '../../graph/index';
import { addScaled, addWeighted, normalise, spread, sum } from '../../math/index';
import type { ItemGraph } from '../item-graph';
import { type EmbeddingTable, embeddingIn } from './embedding-table';
import type { Projector } from './meaning-space';

export interface EmbeddingSettings {
  /** From 0 to 1: how much of the space's whitening is kept. Few captions tend to want less. */
  whitening: number;
  /** The weight of one step of the walk among neighbours, next to the vector itself. */
  smoothing: number;
  /** Each sense's part in the cosine of items that have several; 1 if absent. */
  weights?: Record<string, number>;
}

/** For each sense, what its space divided each coordinate by. */
export type Spreads = Record<string, Float32Array>;

/** The name of an item's meaning among the `weights`. It is no sense, since the graph does not hold it. */
export const MEANING = 'meaning';

/** These bound the memory of a long session, at 1 kB an item. What a table has is quickly read again. */
const MOST_CACHED = { alone: 20_000, withTable: 2000 };
/** Thousands of copies of one picture all link to the same few, for which a sample of them does as well. */
const MOST_SMOOTHED = 300;

/**
 * Items as the ranker compares them: one unit vector each, with the given senses side by side, and zeros for
 * one that an item lacks. Its meaning comes last, if `meaningsOf` is given. Each other vector is smoothed with its neighbours', so that uncaptioned items help too.
 */
export class ItemEmbeddings {
  readonly recipe: string;
  private readonly table?: EmbeddingTable;
  private readonly scales: Float32Array[];
  private readonly cache = new Map<Node, Float32Array>();

  constructor(
    private readonly graph: ItemGraph,
    readonly senses: string[],
    spreads: Spreads,
    private readonly settings: EmbeddingSettings,
    private readonly meaningsOf?: Projector,
    table?: EmbeddingTable,
  ) {
    const { whitening, smoothing, weights } = settings;
    this.recipe = JSON.stringify([senses, meaningsOf !== undefined, whitening, smoothing, weights]);
    if (table?.recipe === this.recipe) this.table = table;
    this.scales = senses.map((sense) => spreads[sense].map((divisor) => divisor ** (1 - settings.whitening)));
  }

  /** A vector plus a share of its neighbours'. It stays in the graph's space, so it can be searched for. */
  smoothed(value: Node): Float32Array {
    const { graph } = this;
    const vector = graph.vector(value).slice();
    if (this.settings.smoothing === 0) return vector;
    const sense = graph.attributeOf(value);
    let [others, weights]: [Node[], number[]] = [[], []];
    graph.forEachLink(value, (other, weight) => {
      if (graph.attributeOf(other) !== sense) return;
      others.push(other);
      weights.push(weight);
    });
    if (others.length > MOST_SMOOTHED)
      [others, weights] = [spread(others, MOST_SMOOTHED), spread(weights, MOST_SMOOTHED)];
    const scale = this.settings.smoothing / sum(weights);
    addWeighted(
      vector,
      others.map((other) => graph.vector(other)),
      weights.map((weight) => scale * weight),
    );
    return vector;
  }

  ofEach(items: Node[]): Float32Array[] {
    const known = items.map((item) => this.cache.get(item) ?? this.tabled(item));
    const meanings = this.meaningsOf?.(items.filter((_, at) => !known[at]));
    let next = 0;
    return items.map((item, at) => known[at] ?? this.joined(item, meanings?.[next++]));
  }

  of(item: Node): Float32Array {
    return this.cache.get(item) ?? this.ofEach([item])[0];
  }

  private tabled(item: Node): Float32Array | undefined {
    const embedding = this.table && embeddingIn(this.table, this.graph, this.senses, item);
    return embedding && this.kept(item, embedding);
  }

  private joined(item: Node, meaning?: Float32Array): Float32Array {
    const parts = this.senses.map((sense, i) => this.part(item, sense, this.scales[i]));
    if (meaning) parts.push(meaning);
    const weights = [...this.senses, MEANING].map((sense) => this.settings.weights?.[sense] ?? 1);
    return this.kept(item, concatenated(parts, weights));
  }

  private kept(item: Node, embedding: Float32Array): Float32Array {
    if (this.cache.size === MOST_CACHED[this.table ? 'withTable' : 'alone']) this.cache.clear();
    this.cache.set(item, embedding);
    return embedding;
  }

  private part(item: Node, sense: string, scales: Float32Array): Float32Array {
    const embeddings = this.graph.valuesOf(item, sense).map((value) => {
      const embedding = this.smoothed(value);
      for (let i = 0; i < embedding.length; i++) embedding[i] *= scales[i];
      return normalise(embedding);
    });
    return embeddings.length === 1 ? embeddings[0] : pooled(embeddings, scales.length);
  }
}

/** The mean direction of several vectors, such as the paper's regions. Zeros for none. */
export function pooled(vectors: Float32Array[], dimensions: number): Float32Array {
  const total = new Float32Array(dimensions);
  for (const vector of vectors) addScaled(total, vector, 1);
  return normalise(total);
}

/** Joins unit vectors into one, whose cosines are the weighted mean of theirs. */
export function concatenated(parts: Float32Array[], weights: number[]): Float32Array {
  if (parts.length === 1) return parts[0];
  const joined = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  let start = 0;
  parts.forEach((part, i) => {
    addScaled(joined.subarray(start, start + part.length), part, Math.sqrt(weights[i]));
    start += part.length;
  });
  return normalise(joined);
}
