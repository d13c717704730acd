/** Pools DINOv2's tokens into the vectors of a picture and of its regions. */
import { boundingBox } from '../../features/box';
import { EUCLIDEAN, farthestFirst, kMeans } from '../../math/k-means';
import { meanDirection } from '../../math/vectors';
import type { Grid } from './grid';

const CLUSTERS = 6;
const ROUNDS = 3;
/** A patch with this cosine to a seed starts no cluster, so that a plain picture is not cut up by noise. */
const ALIKE = 0.9;
/** A token's meaning is spread over all its numbers, so the first few are enough to cluster by. */
const AXES = 64;

/** The picture's vector is its class token beside the mean of its patches; a region's, the mean of its own. */
export function poolTokens(tokens: Float32Array, grid: Grid) {
  const count = grid.columns * grid.rows;
  const width = tokens.length / (count + 1);
  const row = (token: number) => tokens.subarray(token * width, (token + 1) * width);
  const patches = Array.from({ length: count }, (_, patch) => row(patch + 1));

  const picture = new Float32Array(2 * width);
  picture.set(meanDirection([row(0)]));
  picture.set(meanDirection(patches), width);

  const clusters = clusterPatches(patches, grid);
  const regions = new Int8Array(clusters.length * width);
  for (const [region, cells] of clusters.entries()) {
    const vector = meanDirection(cells.map((cell) => patches[cell]));
    for (let axis = 0; axis < width; axis++) regions[region * width + axis] = Math.round(127 * vector[axis]);
  }
  const boxes = Float32Array.from(clusters.flatMap((cells) => boundingBox(cells, grid.columns, grid.rows)));
  return { picture, regions, boxes };
}

/** Sets of patches, each alike and in one piece. Tokens know their place, so position needs no axis. */
function clusterPatches(patches: Float32Array[], { columns, rows }: Grid): number[][] {
  const points = patches.map((patch) => meanDirection([patch.subarray(0, AXES)]));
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
