import { EUCLIDEAN, farthestFirst, kMeans } from '../../math/k-means';
import type { Grid } from './grid';

const CLUSTERS = 6;
const ROUNDS = 3;
/** A patch with this cosine to a seed starts no cluster, so that a plain picture is not cut up by noise. */
const ALIKE = 0.9;
/** A token's meaning is spread over all its numbers, so the first few are enough to cluster by. */
const AXES = 64;

/** Sets of patches, each alike and in one piece. Tokens know their place, so position needs no axis. */
export function clusterPatches(patches: Float32Array[], { columns, rows }: Grid): number[][] {
  const points = patches.map((patch) => {
    const point = patch.slice(0, AXES);
    const length = Math.sqrt(point.reduce((squares, value) => squares + value ** 2, 0)) || 1;
    return point.map((value) => value / length);
  });
  const middle = (rows >> 1) * columns + (columns >> 1);
  // Seeds that are far apart give a small object a cluster of its own.
  const labels = farthestFirst(points, CLUSTERS, middle, ALIKE);
  return kMeans(points, labels, ROUNDS, EUCLIDEAN).map((cells) => largestPiece(cells, columns));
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
