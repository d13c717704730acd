import type { Description } from '../features/kinds';
import { createGraph, dimensionsOf, type Layout, rowsOf, vectorsOf } from './layout';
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

/** Vectors are projected this many at a time, which bounds the copies made on the way. */
const BATCH = 1200;

export function takeSnapshot(layout: Layout, items: Described[]): Snapshot {
  const files = items.map(({ file }) => file);
  const raw = items.map(({ description }) => vectorsOf(layout, description));
  const all = raw.flat();
  const space = fitSpace(layout, all);
  const projected: Float32Array[] = [];
  for (let at = 0; at < all.length; at += BATCH)
    projected.push(...project(layout, space, all.slice(at, at + BATCH)));

  const vectors = new Float32Array(all.length * dimensionsOf(layout));
  for (const [row, vector] of projected.entries()) vectors.set(vector, row * vector.length);
  const counts = Int32Array.from(raw, (rows) => rows.length);
  const graph = graphOfLooks(layout, { files, counts, vectors });
  const contents = items.map(({ content }) => content);
  return { files, contents, space, counts, vectors, links: graph.exportLinks('looks', files) };
}

/** A graph of a snapshot's vectors, with all their links pending. */
export function graphOfLooks(
  layout: Layout,
  { files, counts, vectors }: Pick<Snapshot, 'files' | 'counts' | 'vectors'>,
) {
  const graph = createGraph(layout);
  const rows = rowsOf(vectors, dimensionsOf(layout));
  let row = 0;
  files.forEach((file, index) => {
    graph.set(file, { looks: rows.slice(row, row + counts[index]) }, { defer: true });
    row += counts[index];
  });
  return graph;
}
