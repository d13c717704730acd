import { kMeans } from '../../math/k-means';
import type { Grid } from './grid';

const CLUSTERS = 6;
const ROUNDS = 3;
/** A patch with this cosine to a seed starts no cluster, so that a plain picture is not cut up by noise. */
const ALIKE = 0.9;
/** A token's meaning is spread over all its numbers, so the first few are enough to cluster by. */
const AXES = 64;

/** Sets of patches, each alike and in one piece. Tokens know their place, so position needs no axis. */
export function clusterPatches(patches: Float32Array[], { columns, rows }: Grid): number[][] {
  const axes = Math.min(AXES, patches[0].length);
  const points = new Float32Array(patches.length * axes);
  for (const [cell, token] of patches.entries()) {
    let squares = 0;
    for (let axis = 0; axis < axes; axis++) squares += token[axis] ** 2;
    const length = Math.sqrt(squares) || 1;
    for (let axis = 0; axis < axes; axis++) points[cell * axes + axis] = token[axis] / length;
  }
  const middle = (rows >> 1) * columns + (columns >> 1);
  return kMeans(points, spreadOut(points, axes, middle), ROUNDS).map((cells) => largestPiece(cells, columns));
}

/** Each point's nearest seed. Every next seed is the point least like those before, so small things get one. */
function spreadOut(points: Float32Array, axes: number, first: number): Uint8Array {
  const labels = new Uint8Array(points.length / axes);
  const likeness = new Float64Array(labels.length).fill(-1);
  for (let label = 0, seed = first; label < CLUSTERS; label++) {
    for (let point = 0; point < labels.length; point++) {
      let cosine = 0;
      for (let axis = 0; axis < axes; axis++)
        cosine += points[point * axes + axis] * points[seed * axes + axis];
      if (cosine > likeness[point]) [likeness[point], labels[point]] = [cosine, label];
    }
    seed = likeness.indexOf(Math.min(...likeness));
    if (likeness[seed] > ALIKE) break;
  }
  return labels;
}

/** One stray patch would stretch a cluster's box over the whole picture. */
function largestPiece(cells: number[], columns: number): number[] {
  const left = new Set(cells);
  let largest: number[] = [];
  for (const first of left) {
    left.delete(first);
    const piece = [first];
    for (const cell of piece) {
      if (cell % columns > 0 && left.delete(cell - 1)) piece.push(cell - 1);
      if (cell % columns < columns - 1 && left.delete(cell + 1)) piece.push(cell + 1);
      if (left.delete(cell - columns)) piece.push(cell - columns);
      if (left.delete(cell + columns)) piece.push(cell + columns);
    }
    if (piece.length > largest.length) largest = piece;
  }
  return largest;
}
