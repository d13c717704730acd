import { kMeans } from '../k-means';
import { type Plane, sideOf } from './planes';

const GRID = 3;
const ROUNDS = 6;
/** What crossing the whole picture costs, in the planes' units; tuned on Corel5k's training photos. */
const POSITION_WEIGHT = 0.4;

/** The pixels of each segment, by k-means on the planes' values and position, started from a grid. */
export function segment(planes: Plane[]): number[][] {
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
  return kMeans(points, labels, ROUNDS);
}
