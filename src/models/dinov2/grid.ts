/** How a picture is cut into DINOv2's patches, and how each patch learns its position. */
import type { Size } from '../../features/decode/index';
import type { DecodablePicture } from '../../features/kinds';
import { patchTensor } from '../network/patches';
import type { ModelTensor } from '../registry';

/** Pixels a side of a patch, which becomes one token. */
export const PATCH = 14;
/** Patches a side of the square that DINOv2's position embeddings were trained on. */
export const TRAINED_SIDE = 37;
/**
 * Patches a picture: the fewest within a point of fp32 on Corel5k's training photos
 * (`npm run bench -- fidelity`).
 */
export const PATCHES = 196;

export interface Grid {
  columns: number;
  rows: number;
}

export interface Patches {
  /** RGB bytes that fill the grid. */
  pixels: Uint8Array;
  grid: Grid;
}

export async function readPatches(picture: DecodablePicture, patches?: number): Promise<Patches> {
  const grid = gridFor(picture.size, patches);
  return { pixels: await picture.pixels({ width: grid.columns * PATCH, height: grid.rows * PATCH }), grid };
}

export const tensorsOf = ({ pixels, grid: { columns, rows } }: Patches): Record<string, ModelTensor> => ({
  pixels: patchTensor(pixels, rows, columns, PATCH),
  rows: { data: resampling(rows), dims: [rows, TRAINED_SIDE] },
  columns: { data: resampling(columns), dims: [columns, TRAINED_SIDE] },
});

/** The grid of about `patches` cells that keeps a picture's shape. A panorama is squeezed to the trained side. */
export function gridFor({ width, height }: Size, patches = PATCHES): Grid {
  const aspect = Math.max(width / height, height / width);
  const short = Math.round(Math.max(Math.sqrt(patches / aspect), patches / TRAINED_SIDE));
  const long = Math.round(Math.min(Math.sqrt(patches * aspect), TRAINED_SIDE));
  return width > height ? { columns: long, rows: short } : { columns: short, rows: long };
}

/** Keys's cubic kernel with a = -0.75, as in PyTorch. */
function cubic(distance: number): number {
  return distance <= 1
    ? (1.25 * distance - 2.25) * distance ** 2 + 1
    : -0.75 * (((distance - 5) * distance + 8) * distance - 4);
}

/** The `side` x TRAINED_SIDE matrix that resamples one axis of the position embeddings. */
export function resampling(side: number): Float32Array {
  const weights = new Float32Array(side * TRAINED_SIDE);
  for (let cell = 0; cell < side; cell++) {
    const centre = ((cell + 0.5) * TRAINED_SIDE) / side - 0.5;
    for (let tap = Math.floor(centre) - 1; tap <= Math.floor(centre) + 2; tap++) {
      const inside = Math.min(Math.max(tap, 0), TRAINED_SIDE - 1);
      weights[cell * TRAINED_SIDE + inside] += cubic(Math.abs(tap - centre));
    }
  }
  return weights;
}
