import { halve, type Plane, sideOf } from './planes';

/**
 * Twelve planes of `side` pixels a side: the strength of the second derivative across, down and along
 * both diagonals, at three scales an octave apart.
 */
export function textureResponses(lightness: Plane, side: number): Plane[] {
  const half = halve(lightness);
  return [lightness, half, halve(half)].flatMap((scale) => {
    const row = sideOf(scale);
    return [1, row, row + 1, row - 1].map((step) => shrink(lineStrength(scale, step), side));
  });
}

function lineStrength(plane: Plane, step: number): Plane {
  const side = sideOf(plane);
  const strength = new Float32Array(plane.length);
  for (let y = 0; y < side; y++) {
    const row = Math.min(Math.max(y, 1), side - 2) * side;
    for (let x = 0; x < side; x++) {
      const at = row + Math.min(Math.max(x, 1), side - 2);
      strength[y * side + x] = Math.abs(plane[at - step] - 2 * plane[at] + plane[at + step]);
    }
  }
  return strength;
}

export function shrink(plane: Plane, side: number): Plane {
  return sideOf(plane) > side ? shrink(halve(plane), side) : plane;
}
