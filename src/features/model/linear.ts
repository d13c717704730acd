/** y = Wx + b, with a row of W for each output. The functions below change it in place. */
export interface Linear {
  weights: Float32Array;
  bias: Float32Array;
}

/** y = gain * x + bias, number by number. */
export interface Affine {
  gain: Float32Array;
  bias: Float32Array;
}

export const inputsOf = ({ weights, bias }: Linear): number => weights.length / bias.length;

export function identity(width: number): Linear {
  const weights = new Float32Array(width * width);
  for (let axis = 0; axis < width; axis++) weights[axis * width + axis] = 1;
  return { weights, bias: new Float32Array(width) };
}

/** Makes the layer do what `first` and then the layer did. */
export function foldBefore(first: Affine, layer: Linear): Linear {
  const { weights, bias } = layer;
  const inputs = inputsOf(layer);
  for (let output = 0, at = 0; output < bias.length; output++) {
    let shift = 0;
    for (let input = 0; input < inputs; input++, at++) {
      shift += weights[at] * first.bias[input];
      weights[at] *= first.gain[input];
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
  const turned = new Float32Array(values.length);
  for (let start = 0, at = 0; start < values.length; start += rows * columns) {
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) turned[start + column * rows + row] = values[at++];
    }
  }
  return turned;
}
