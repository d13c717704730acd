import { inner, type Plane, sideOf } from './planes';

/** The size of the second derivative along (dx, dy): it answers to lines and ripples that cross that way. */
export function lineStrength(plane: Plane, dx: number, dy: number): Plane {
  const side = sideOf(plane);
  const step = dy * side + dx;
  const strength = new Float32Array(plane.length);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const at = inner(x, y, side);
      strength[y * side + x] = Math.abs(plane[at - step] - 2 * plane[at] + plane[at + step]);
    }
  }
  return strength;
}

/** Line strength across and down together, square-rooted to spread the many small values. */
export function roughness(plane: Plane): Plane {
  const rough = lineStrength(plane, 1, 0);
  const down = lineStrength(plane, 0, 1);
  for (let pixel = 0; pixel < rough.length; pixel++) rough[pixel] = Math.sqrt(rough[pixel] + down[pixel]);
  return rough;
}
