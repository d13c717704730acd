/** The embeddings of a large collection's captioned items. Working out 200 would take a third of an item's first answer. */
import { crc32 } from 'node:zlib';
import type { Node } from '../../graph/index';
import { normalise, scaledBytes } from '../../math/index';
import type { ItemGraph } from '../item-graph';

export interface EmbeddingTable {
  /** What the embeddings are made of, and with which settings. */
  recipe: string;
  /** Each item's `fingerprintOf`, in rising order. */
  fingerprints: Float64Array;
  /** A row for each of those, in one byte a number. */
  codes: Int8Array;
}

/** It changes with the item's name, its vectors and the weights of their links, so a stale row is never found. */
function fingerprintOf(graph: ItemGraph, senses: string[], item: Node): number {
  let fingerprint = crc32(graph.label(item)) / 2 ** 20;
  for (const sense of senses)
    for (const value of graph.valuesOf(item, sense))
      fingerprint += graph.degree(value) + graph.vector(value)[0];
  return fingerprint;
}

/** By binary search. -1 if it is absent. */
function rowOf(fingerprints: Float64Array, fingerprint: number): number {
  let [low, high] = [0, fingerprints.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fingerprints[middle] < fingerprint) low = middle + 1;
    else high = middle;
  }
  return fingerprints[low] === fingerprint ? low : -1;
}

const EMBEDDED_AT_ONCE = 300;

interface ItemEmbedder {
  recipe: string;
  senses: string[];
  ofEach(items: Node[]): Float32Array[];
}

/** The table of at least one item. */
export function tabulate(graph: ItemGraph, embedder: ItemEmbedder, items: Node[]): EmbeddingTable {
  const { recipe, senses } = embedder;
  const unsorted = new Float64Array(items.map((item) => fingerprintOf(graph, senses, item)));
  const fingerprints = unsorted.toSorted();
  const width = embedder.ofEach([items[0]])[0].length;
  const codes = new Int8Array(items.length * width);
  for (let first = 0; first < items.length; first += EMBEDDED_AT_ONCE) {
    embedder.ofEach(items.slice(first, first + EMBEDDED_AT_ONCE)).forEach((embedding, at) => {
      const start = width * rowOf(fingerprints, unsorted[first + at]);
      let largest = 0;
      for (let i = 0; i < width; i++) largest = Math.max(largest, Math.abs(embedding[i]));
      for (let i = 0; i < width; i++) codes[start + i] = Math.floor((127 * embedding[i]) / largest + 0.5);
    });
  }
  return { recipe, fingerprints, codes };
}

/** Absent for an item that the table lacks, or that has changed since. */
export function embeddingIn(
  { fingerprints, codes }: EmbeddingTable,
  graph: ItemGraph,
  senses: string[],
  item: Node,
): Float32Array | undefined {
  const row = rowOf(fingerprints, fingerprintOf(graph, senses, item));
  const width = codes.length / fingerprints.length;
  return row < 0 ? undefined : normalise(scaledBytes(codes, row * width, width));
}
