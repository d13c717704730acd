import { normalise } from '../../graph/index';

/** A miniature is a picture stretched to a square of this side, as 8-bit RGB. */
export const MINIATURE_SIDE = 40;
const SIDE = MINIATURE_SIDE;
const OUTLINE_SIDE = 8;
export const OUTLINE_LENGTH = OUTLINE_SIDE ** 2;

/** Luma, and the blue and red differences from it. */
export type Planes = Float32Array[];
/** The shares of a picture that are cut from its left, top, right and bottom. */
type Crop = number[];

/** The constants below were chosen on the validation sets of `bench audit`. */
const MOST_CROPPED = 0.16;
const CROP_STEPS = [0.04, 0.02, 0.01, 0.005, 0.0025];
/** Strong compression spoils colour more than it does luma. */
const PLANE_WEIGHTS = [1, 0.4, 0.4];
/** In levels of 255: the most that copies differ by at any one spot, and on average. */
const WORST_SPOT = 16;
const MEAN_ERROR = 4;
/** The mean error is also held to this share of the picture's contrast, so that faint pictures are told apart. */
const ERROR_BY_CONTRAST = 0.2;

/** Edges to move together in the search for a crop: each alone, a zoom, and a zoom along either axis. */
const MOVES = ['1000', '0100', '0010', '0001', '1111', '1010', '0101'].flatMap((edges) =>
  [1, -1].map((sign) => [...edges].map((edge) => sign * Number(edge))),
);

/** Slightly blurred, so that resampling changes them little. */
export function planesOf(rgb: Uint8Array): Planes {
  const planes = PLANE_WEIGHTS.map(() => new Float32Array(SIDE * SIDE));
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
    const luma = 0.299 * rgb[3 * pixel] + 0.587 * rgb[3 * pixel + 1] + 0.114 * rgb[3 * pixel + 2];
    planes[0][pixel] = luma;
    planes[1][pixel] = rgb[3 * pixel + 2] - luma;
    planes[2][pixel] = rgb[3 * pixel] - luma;
  }
  return planes.map((plane) => blurAndTranspose(blurAndTranspose(plane)));
}

function blurAndTranspose(plane: Float32Array): Float32Array {
  const blurred = new Float32Array(plane.length);
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0, at = y * SIDE; x < SIDE; x++, at++) {
      const around = plane[x > 0 ? at - 1 : at] + plane[x < SIDE - 1 ? at + 1 : at];
      blurred[x * SIDE + y] = plane[at] / 2 + around / 4;
    }
  }
  return blurred;
}

/** The coarse layout of light and dark, as a unit vector. Those of flat pictures are told by their level. */
export function outlineOf([luma]: Planes): Float32Array {
  const outline = new Float32Array(OUTLINE_LENGTH);
  const cell = (position: number) => Math.floor((position * OUTLINE_SIDE) / SIDE);
  luma.forEach((value, pixel) => {
    outline[cell(pixel / SIDE) * OUTLINE_SIDE + cell(pixel % SIDE)] += value + 1;
  });
  const mean = outline.reduce((sum, value) => sum + value) / OUTLINE_LENGTH;
  return normalise(outline.map((value) => value - 0.99 * mean));
}

/** How a part of `whole` differs from all of `part`, at every `stride`-th pixel away from the border. */
function compare(whole: Float32Array, part: Float32Array, [left, top, right, bottom]: Crop, stride = 1) {
  let [squares, count, worst] = [0, 0, 0];
  for (let row = 1; row < SIDE - 1; row += stride) {
    const y = top * SIDE + (row + 0.5) * (1 - top - bottom) - 0.5;
    for (let column = 1; column < SIDE - 1; column += stride) {
      const x = left * SIDE + (column + 0.5) * (1 - left - right) - 0.5;
      const at = (y | 0) * SIDE + (x | 0);
      const across = x - (x | 0);
      const above = whole[at] + across * (whole[at + 1] - whole[at]);
      const below = whole[at + SIDE] + across * (whole[at + SIDE + 1] - whole[at + SIDE]);
      const difference = Math.abs(above + (y - (y | 0)) * (below - above) - part[row * SIDE + column]);
      squares += difference * difference;
      count++;
      if (difference > worst) worst = difference;
    }
  }
  return { error: Math.sqrt(squares / count), worst };
}

/** Descends from no crop, in ever finer steps, and gives up once the error is far beyond `tolerance`. */
function bestCrop(whole: Float32Array, part: Float32Array, tolerance: number): Crop | undefined {
  let best = { crop: [0, 0, 0, 0], error: compare(whole, part, [0, 0, 0, 0], 3).error };
  for (const step of CROP_STEPS) {
    for (let start: Crop | undefined; start !== best.crop; ) {
      start = best.crop;
      for (const move of MOVES) {
        const crop = start.map((edge, index) => edge + step * move[index]);
        if (crop.some((edge) => edge < -1e-9 || edge > MOST_CROPPED)) continue;
        const { error } = compare(whole, part, crop, 3);
        if (error < best.error) best = { crop, error };
      }
    }
    if (best.error > tolerance * (1 + 100 * step)) return undefined;
  }
  return best.crop;
}

function contrastOf(plane: Float32Array): number {
  const mean = plane.reduce((sum, value) => sum + value) / plane.length;
  return Math.sqrt(plane.reduce((sum, value) => sum + (value - mean) ** 2, 0) / plane.length);
}

/** Below 1 for copies, of which either may be a little cropped, and 0 for the same pixels. */
export function differenceOf(a: Planes, b: Planes): number {
  const tolerance = Math.min(MEAN_ERROR, 0.5 + ERROR_BY_CONTRAST * contrastOf(a[0]));
  const within = (whole: Planes, part: Planes) => {
    const crop = bestCrop(whole[0], part[0], tolerance);
    if (!crop) return Number.POSITIVE_INFINITY;
    const differences = PLANE_WEIGHTS.map((weight, plane) => {
      const { error, worst } = compare(whole[plane], part[plane], crop);
      return weight * Math.max(error / tolerance, worst / WORST_SPOT);
    });
    return Math.max(...differences);
  };
  return Math.min(within(a, b), within(b, a));
}
