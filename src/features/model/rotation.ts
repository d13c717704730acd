/**
 * A few of DINOv2's numbers are far larger than the rest, and would leave the rest only a few of a byte's
 * levels. Turning the space of the tokens by a Hadamard matrix spreads them out, and costs nothing at run time,
 * as the turn folds into the weights (QuaRot: Ashkboos and others, 2024).
 */
import { HEAD, type Network } from './checkpoint';
import { inputsOf, type Linear, transpose } from './linear';

/** The same function, with its tokens turned and centred: its norms need only divide by the root mean square. */
export function rotate({ width, embed, classToken, positions, blocks, readOut }: Network): void {
  const turn = (rows: Float32Array) => hadamard(rows, width & -width);
  const centreAndTurn = (rows: Float32Array) => turn(centre(rows, width));
  centreAndTurn(classToken);
  centreAndTurn(positions);
  changeOutputs(embed, centreAndTurn);
  for (const { query, key, value, mix, expand, contract } of blocks) {
    for (const reader of [query, key, value, expand]) turn(reader.weights);
    for (const writer of [mix, contract]) changeOutputs(writer, centreAndTurn);
    changeOutputs(value, (rows) => hadamard(rows, HEAD));
    hadamard(mix.weights, HEAD);
  }
  turn(readOut.weights);
}

function changeOutputs(layer: Linear, change: (rows: Float32Array) => Float32Array): void {
  const [inputs, outputs] = [inputsOf(layer), layer.bias.length];
  layer.weights = transpose(change(transpose(layer.weights, outputs, inputs)), inputs, outputs);
  change(layer.bias);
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
