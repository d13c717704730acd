import { halve, type Plane, sideOf } from '../picture/planes';
import type { VideoFrame } from './frames';

/** Pixels a side of the square that motion is measured on. */
export const SIDE = 64;
const COARSEST = 8;
/** Pixels on each side of the one whose shift is solved for. */
const REACH = 2;
/** A squared slope, in lightness a pixel, below which a surface is too plain to show its shift. */
export const PLAIN = 5e-5;

/** Lightness in 0..1, from `SIDE` pixels a side down to `COARSEST`. */
export type Pyramid = Plane[];

/** How far each pixel moved, in pixels. */
export interface Flow {
  right: Plane;
  down: Plane;
  /** The mean squared slope around each pixel. */
  texture: Plane;
}

export function pyramidOf({ rgb, width, height }: VideoFrame): Pyramid {
  const grey = new Float32Array(SIDE * SIDE);
  /** The sum of the rows of one band, from the left up to each column. */
  const sums = new Int32Array(width + 1);
  for (let y = 0; y < SIDE; y++) {
    const top = Math.floor((y * height) / SIDE);
    const bottom = Math.ceil(((y + 1) * height) / SIDE);
    sums.fill(0);
    for (let row = top, at = 3 * top * width; row < bottom; row++) {
      for (let column = 1, sum = 0; column <= width; column++, at += 3) {
        sum += rgb[at] + 2 * rgb[at + 1] + rgb[at + 2];
        sums[column] += sum;
      }
    }
    for (let x = 0; x < SIDE; x++) {
      const left = Math.floor((x * width) / SIDE);
      const right = Math.ceil(((x + 1) * width) / SIDE);
      grey[y * SIDE + x] = (sums[right] - sums[left]) / (4 * 255 * (bottom - top) * (right - left));
    }
  }
  const pyramid: Pyramid = [grey];
  for (let side = SIDE; side > COARSEST; side /= 2) pyramid.push(halve(pyramid[pyramid.length - 1]));
  return pyramid;
}

/** Lucas and Kanade's method (1981), from coarse to fine. */
export function flowBetween(before: Pyramid, after: Pyramid): Flow {
  const none = () => new Float32Array(COARSEST * COARSEST);
  let flow = refine(before[before.length - 1], after[after.length - 1], none(), none());
  for (let level = before.length - 2; level >= 0; level--) {
    flow = refine(before[level], after[level], enlarge(flow.right), enlarge(flow.down));
  }
  return flow;
}

/** Bilinear interpolation. Outside the plane it gives the value at the border. */
export function valueAt(plane: Plane, side: number, x: number, y: number): number {
  const across = Math.min(Math.max(x, 0), side - 1.001);
  const down = Math.min(Math.max(y, 0), side - 1.001);
  const right = across - (across | 0);
  const at = (down | 0) * side + (across | 0);
  const upper = plane[at] + right * (plane[at + 1] - plane[at]);
  const lower = plane[at + side] + right * (plane[at + side + 1] - plane[at + side]);
  return upper + (down - (down | 0)) * (lower - upper);
}

/** One Lucas–Kanade step, which refines the flow of a level in place. */
function refine(before: Plane, after: Plane, right: Plane, down: Plane): Flow {
  const side = sideOf(before);
  const products = Array.from({ length: 5 }, () => new Float32Array(before.length));
  const [xx, xy, yy, xt, yt] = products;
  for (let y = 1; y < side - 1; y++) {
    for (let x = 1, at = y * side + 1; x < side - 1; x++, at++) {
      const toX = x + right[at];
      const toY = y + down[at];
      if (toX < 0 || toY < 0 || toX > side - 1 || toY > side - 1) continue;
      const slopeX = (before[at + 1] - before[at - 1]) / 2;
      const slopeY = (before[at + side] - before[at - side]) / 2;
      // With the guess added back, the window is solved for one whole shift, which smooths the guess too.
      const change = before[at] - valueAt(after, side, toX, toY) + slopeX * right[at] + slopeY * down[at];
      xx[at] = slopeX * slopeX;
      xy[at] = slopeX * slopeY;
      yy[at] = slopeY * slopeY;
      xt[at] = slopeX * change;
      yt[at] = slopeY * change;
    }
  }
  const scratch = new Float32Array(before.length);
  for (const product of products) {
    averageAlong(product, scratch, side, 1, side);
    averageAlong(scratch, product, side, side, 1);
  }
  for (let at = 0; at < before.length; at++) {
    const a = xx[at] + PLAIN;
    const c = yy[at] + PLAIN;
    const p = xt[at] + PLAIN * right[at];
    const q = yt[at] + PLAIN * down[at];
    const determinant = a * c - xy[at] * xy[at];
    right[at] = (c * p - xy[at] * q) / determinant;
    down[at] = (a * q - xy[at] * p) / determinant;
    scratch[at] = xx[at] + yy[at];
  }
  return { right, down, texture: scratch };
}

function averageAlong(from: Plane, to: Plane, side: number, step: number, lineStep: number): void {
  for (let line = 0; line < side; line++) {
    let at = line * lineStep;
    let sum = 0;
    for (let i = 0; i < REACH; i++) sum += from[at + i * step];
    for (let i = 0; i < side; i++, at += step) {
      if (i + REACH < side) sum += from[at + REACH * step];
      to[at] = sum / (2 * REACH + 1);
      if (i >= REACH) sum -= from[at - REACH * step];
    }
  }
}

/** The same shifts on a plane of twice the side. */
function enlarge(shifts: Plane): Plane {
  const side = sideOf(shifts);
  const large = new Float32Array(4 * shifts.length);
  for (let y = 0, at = 0; y < 2 * side; y++) {
    for (let x = 0; x < 2 * side; x++) large[at++] = 2 * valueAt(shifts, side, x / 2 - 0.25, y / 2 - 0.25);
  }
  return large;
}
