import { type Plane, sideOf } from './planes';

const GRID = 3;
const ROUNDS = 6;
/** What crossing the whole picture costs, in the planes' units; tuned on Corel5k's training photos. */
const POSITION_WEIGHT = 0.4;

export const MAX_SEGMENTS = GRID * GRID;

/** Each pixel's segment, by k-means on the planes' values and position, started from a grid. */
export function segment(planes: Plane[]): Uint8Array {
  const side = sideOf(planes[0]);
  const width = planes.length + 2;
  const points = new Float32Array(side * side * width);
  const labels = new Uint8Array(side * side);
  for (let pixel = 0; pixel < labels.length; pixel++) {
    const x = (pixel % side) / side;
    const y = Math.floor(pixel / side) / side;
    points[pixel * width] = x * POSITION_WEIGHT;
    points[pixel * width + 1] = y * POSITION_WEIGHT;
    for (let plane = 0; plane < planes.length; plane++)
      points[pixel * width + 2 + plane] = planes[plane][pixel];
    labels[pixel] = Math.floor(y * GRID) * GRID + Math.floor(x * GRID);
  }
  for (let round = 0; round < ROUNDS; round++) assign(points, centresOf(points, labels), labels);
  return labels;
}

/** The mean point of each segment that still has pixels. */
function centresOf(points: Float32Array, labels: Uint8Array): Float64Array[] {
  const width = points.length / labels.length;
  const sums = Array.from({ length: MAX_SEGMENTS }, () => new Float64Array(width));
  const sizes = new Uint32Array(MAX_SEGMENTS);
  for (let pixel = 0; pixel < labels.length; pixel++) {
    const sum = sums[labels[pixel]];
    sizes[labels[pixel]]++;
    for (let axis = 0; axis < width; axis++) sum[axis] += points[pixel * width + axis];
  }
  return sums.flatMap((sum, label) => (sizes[label] > 0 ? [sum.map((total) => total / sizes[label])] : []));
}

function assign(points: Float32Array, centres: Float64Array[], labels: Uint8Array): void {
  const width = centres[0].length;
  for (let pixel = 0; pixel < labels.length; pixel++) {
    let least = Number.POSITIVE_INFINITY;
    for (let label = 0; label < centres.length; label++) {
      const centre = centres[label];
      let distance = 0;
      for (let axis = 0; axis < width; axis++) {
        const difference = points[pixel * width + axis] - centre[axis];
        distance += difference * difference;
      }
      if (distance < least) {
        least = distance;
        labels[pixel] = label;
      }
    }
  }
}
