import { kMeans } from '../k-means';
import type { Grid } from './grid';

const ROUNDS = 5;
/** A token's meaning is spread over all its numbers, so the first few are enough to cluster by. */
const AXES = 64;

/** Up to six sets of patches, each alike and in one piece. Tokens know their place, so position needs no axis. */
export function clusterPatches(patches: Float32Array[], grid: Grid): number[][] {
  const { columns, rows } = grid;
  const [across, down] = columns > rows ? [3, 2] : [2, 3];
  const axes = Math.min(AXES, patches[0].length);
  const points = new Float32Array(patches.length * axes);
  const labels = new Uint8Array(patches.length);
  for (let cell = 0, to = 0; cell < patches.length; cell++) {
    const token = patches[cell];
    let squares = 0;
    for (let axis = 0; axis < axes; axis++) squares += token[axis] ** 2;
    const length = Math.sqrt(squares) || 1;
    for (let axis = 0; axis < axes; axis++) points[to++] = token[axis] / length;
    const x = (cell % columns) / columns;
    const y = Math.floor(cell / columns) / rows;
    labels[cell] = Math.floor(y * down) * across + Math.floor(x * across);
  }
  return kMeans(points, labels, ROUNDS).map((cells) => largestPiece(cells, columns));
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
