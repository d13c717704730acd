/**
 * A few of a token's numbers are far larger than the rest, and would leave the rest only a few of a byte's levels.
 * Rotating the tokens by a Hadamard matrix spreads them out. That costs nothing at run time, as the rotation
 * folds into the weights (QuaRot: Ashkboos and others, 2024).
 */
import { inputsOf, type Linear, transpose } from './linear';

/** Rotates each row of `width` values in place. The weights of a layer that reads tokens are such rows. */
export const rotate = (rows: Float32Array, width: number) => hadamard(rows, width & -width);

/** Tokens are centred too, so that a layer norm need only divide by their root mean square. */
export const centreAndRotate = (rows: Float32Array, width: number) => rotate(centre(rows, width), width);

export function changeOutputs(layer: Linear, width: number, change: typeof rotate): void {
  const [inputs, outputs] = [inputsOf(layer), layer.bias.length];
  layer.weights = transpose(change(transpose(layer.weights, outputs, inputs), width), inputs, outputs);
  change(layer.bias, width);
}

function centre(rows: Float32Array, width: number): Float32Array {
  for (let start = 0; start < rows.length; start += width) {
    let sum = 0;
    for (let at = start; at < start + width; at++) sum += rows[at];
    for (let at = start; at < start + width; at++) rows[at] -= sum / width;
  }
  return rows;
}

/** The orthonormal Walsh-Hadamard transform of each run of `size` values, in place. */
function hadamard(values: Float32Array, size: number): Float32Array {
  for (let gap = 1; gap < size; gap *= 2) {
    for (let start = 0; start < values.length; start += 2 * gap) {
      for (let at = start; at < start + gap; at++) {
        const [first, second] = [values[at], values[at + gap]];
        values[at] = (first + second) * Math.SQRT1_2;
        values[at + gap] = (first - second) * Math.SQRT1_2;
      }
    }
  }
  return values;
}
