import { inputsOf, type Linear } from './linear';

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
