/** y = Wx + b, with a row of W for each output. The functions below change it in place. */
export interface Linear {
  weights: Float32Array;
  bias: Float32Array;
}

export const inputsOf = ({ weights, bias }: Linear): number => weights.length / bias.length;

export function identity(width: number): Linear {
  const weights = new Float32Array(width * width);
  for (let axis = 0; axis < width; axis++) weights[axis * width + axis] = 1;
  return { weights, bias: new Float32Array(width) };
}

/** Makes the layer first multiply each input by its weight in `first`, and add its bias. */
export function foldBefore(first: Linear, layer: Linear): Linear {
  const { weights, bias } = layer;
  const inputs = inputsOf(layer);
  for (let output = 0, at = 0; output < bias.length; output++) {
    let shift = 0;
    for (let input = 0; input < inputs; input++, at++) {
      shift += weights[at] * first.bias[input];
      weights[at] *= first.weights[input];
    }
    bias[output] += shift;
  }
  return layer;
}

export function scaleOutputs(layer: Linear, gain: Float32Array): Linear {
  const { weights, bias } = layer;
  const inputs = inputsOf(layer);
  for (let output = 0; output < bias.length; output++) {
    bias[output] *= gain[output];
    for (let at = output * inputs; at < (output + 1) * inputs; at++) weights[at] *= gain[output];
  }
  return layer;
}

/** Each run of `rows` x `columns` values, transposed. */
export function transpose(values: Float32Array, rows: number, columns: number): Float32Array {
  const transposed = new Float32Array(values.length);
  for (let start = 0, at = 0; start < values.length; start += rows * columns) {
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) transposed[start + column * rows + row] = values[at++];
    }
  }
  return transposed;
}

/**
 * x86 processors without VNNI add pairs of byte products in 16 bits, which saturate. With weights this small
 * they cannot (2 * 255 * 64 < 2 ** 15), so every processor gets the same sums.
 */
const LIMIT = 64;

/** The weights as bytes, a column for each output, and what one step is worth in each column. */
export function quantise(layer: Linear): { bytes: Int8Array; steps: Float32Array } {
  const { weights, bias } = layer;
  const inputs = inputsOf(layer);
  const bytes = new Int8Array(weights.length);
  const steps = bias.map((_, output) => {
    const row = weights.subarray(output * inputs, (output + 1) * inputs);
    let largest = 0;
    for (let input = 0; input < inputs; input++) largest = Math.max(largest, Math.abs(row[input]));
    const step = largest / LIMIT || 1;
    for (let input = 0; input < inputs; input++)
      bytes[input * bias.length + output] = Math.floor(row[input] / step + 0.5);
    return step;
  });
  return { bytes, steps };
}
