import { boundingBox } from '../box';
import type { Features } from '../kinds';
import { clusterPatches } from './clusters';
import type { Grid } from './grid';

/** The picture's vector is its class token beside the mean of its patches; a region's, the mean of its own. */
export function poolTokens(
  tokens: Float32Array,
  grid: Grid,
): Required<Pick<Features, 'picture' | 'regions' | 'boxes'>> {
  const count = grid.columns * grid.rows;
  const width = tokens.length / (count + 1);
  const row = (token: number) => tokens.subarray(token * width, (token + 1) * width);
  const patches = Array.from({ length: count }, (_, patch) => row(patch + 1));

  const picture = new Float32Array(2 * width);
  picture.set(direction([row(0)]));
  picture.set(direction(patches), width);

  const clusters = clusterPatches(patches, grid);
  const regions = new Int8Array(clusters.length * width);
  for (const [region, cells] of clusters.entries()) {
    const vector = direction(cells.map((cell) => patches[cell]));
    for (let axis = 0; axis < width; axis++) regions[region * width + axis] = Math.round(127 * vector[axis]);
  }
  const boxes = Float32Array.from(clusters.flatMap((cells) => boundingBox(cells, grid.columns, grid.rows)));
  return { picture, regions, boxes };
}

/** The sum of some vectors, at unit length. */
function direction(vectors: Float32Array[]): Float32Array {
  const sum = new Float32Array(vectors[0].length);
  for (const vector of vectors) for (let axis = 0; axis < sum.length; axis++) sum[axis] += vector[axis];
  let squares = 0;
  for (let axis = 0; axis < sum.length; axis++) squares += sum[axis] ** 2;
  const length = Math.sqrt(squares) || 1;
  for (let axis = 0; axis < sum.length; axis++) sum[axis] /= length;
  return sum;
}
