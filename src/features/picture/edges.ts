import { softHistogram } from '../histogram';
import { inner, type Plane, positions, sideOf } from './planes';

interface EdgeGrid {
  columns: number;
  rows: number;
  directions: number;
  /** Whether dark to light differs from light to dark. */
  signed: boolean;
}

/** Histograms of oriented gradients (Dalal and Triggs, 2005) over a grid: the picture's shapes and layout. */
export function edgeHistogram(plane: Plane, { columns, rows, directions, signed }: EdgeGrid): Float32Array {
  const side = sideOf(plane);
  const period = signed ? 2 * Math.PI : Math.PI;
  const direction = new Float32Array(plane.length);
  const strength = new Float32Array(plane.length);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const at = inner(x, y, side);
      const dx = plane[at + 1] - plane[at - 1];
      const dy = plane[at + side] - plane[at - side];
      direction[y * side + x] = Math.atan2(dy, dx) / period;
      strength[y * side + x] = Math.sqrt(Math.sqrt(dx * dx + dy * dy));
    }
  }
  const { across, down } = positions(side);
  return softHistogram(
    [
      { values: down, bins: rows },
      { values: across, bins: columns },
      { values: direction, bins: directions, cyclic: true },
    ],
    strength,
  );
}
