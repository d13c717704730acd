import type { Description } from '../features/kinds';
import type { Links } from '../graph/index';
import { createGraph, dimensionsOf, type Layout, rowsOf, SENSES, type Sense, vectorsOf } from './layout';
import { fitSpace, project, type Space } from './space';

/** The vectors of one sense, in their space, and the links between them. */
interface Layer {
  sense: Sense;
  space: Space;
  /** How many of the vectors are each file's. */
  counts: Int32Array;
  vectors: Float32Array;
  links: Links;
}

/** The slow part of a graph, as finished arrays. */
export interface Snapshot {
  files: string[];
  contents: string[];
  /** Of the senses that some item has. */
  layers: Layer[];
}

export interface Described {
  file: string;
  content: string;
  description: Description;
}

/** Vectors are projected this many at a time, which bounds the copies made on the way. */
const BATCH = 1200;

export function takeSnapshot(layout: Layout, items: Described[]): Snapshot {
  const files = items.map(({ file }) => file);
  const unlinked = SENSES.flatMap((sense) => {
    const raw = items.map(({ description }) => vectorsOf(layout, sense, description));
    const all = raw.flat();
    if (all.length === 0) return [];
    const space = fitSpace(layout, sense, all);
    const vectors = new Float32Array(all.length * dimensionsOf(layout, sense));
    for (let at = 0; at < all.length; at += BATCH) {
      const projected = project(layout, sense, space, all.slice(at, at + BATCH));
      for (const [row, vector] of projected.entries()) vectors.set(vector, (at + row) * vector.length);
    }
    return [{ sense, space, counts: Int32Array.from(raw, (rows) => rows.length), vectors }];
  });
  const graph = graphOfVectors(layout, files, unlinked);
  return {
    files,
    contents: items.map(({ content }) => content),
    layers: unlinked.map((layer) => ({ ...layer, links: graph.exportLinks(layer.sense, files) })),
  };
}

/** A graph of a snapshot's vectors, with all their links pending. */
export function graphOfVectors(layout: Layout, files: string[], layers: Omit<Layer, 'links'>[]) {
  const graph = createGraph(layout);
  for (const { sense, counts, vectors } of layers) {
    const rows = rowsOf(vectors, dimensionsOf(layout, sense));
    let row = 0;
    files.forEach((file, index) => {
      graph.set(file, { [sense]: rows.slice(row, row + counts[index]) }, { defer: true });
      row += counts[index];
    });
  }
  return graph;
}
