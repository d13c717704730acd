/**
 * Layers with no bias, in eight bits, for a decoder. A few of a row's inputs are far larger than the rest, so each row
 * is rotated as it arrives, and rounded to a scale of its own. So its result does not depend on the rows beside it.
 */
import { identity } from './linear';
import type { OnnxGraph } from './onnx-graph';
import { rotate } from './rotation';

/** So many inputs are rotated together. */
const BLOCK = 64;
const [LARGEST_LEVEL, ZERO_LEVEL] = [127, 128];

/** Gives a function that multiplies rows of `inputs` values by each layer's weights, which it changes. */
export function rowProducts(graph: OnnxGraph) {
  const rotation = graph.constant(rotate(identity(BLOCK).weights, BLOCK), [BLOCK, BLOCK]);
  const step = graph.constant(Float32Array.of(1 / LARGEST_LEVEL), []);
  const zero = graph.constant(Uint8Array.of(ZERO_LEVEL), []);
  const least = graph.constant(Float32Array.of(1e-20));

  return (rows: string, inputs: number, layers: Float32Array[]): string[] => {
    const sizes = layers.map(({ length }) => length / inputs);
    if (graph.precision === 'fp32')
      return layers.map((weights, at) => graph.linear({ weights, bias: new Float32Array(sizes[at]) }, rows));

    const rotated = graph.reshape(graph.op('MatMul', [graph.reshape(rows, [-1, BLOCK]), rotation]), [
      -1,
      inputs,
    ]);
    const scales = graph.op('Add', [
      graph.op('ReduceMax', [graph.op('Abs', [rotated])], { axes: [1] }),
      least,
    ]);
    const levels = graph.op('QuantizeLinear', [graph.op('Div', [rotated, scales]), step, zero]);
    const { bytes, steps } = quantiseLayers(layers, inputs);
    const weights = graph.constant(bytes, [inputs, steps.length]);
    const products = graph.fused('MatMulIntegerToFloat', [
      levels,
      weights,
      step,
      graph.constant(steps),
      zero,
    ]);
    const outputs = graph.op('Mul', [products, scales]);
    return layers.length === 1 ? [outputs] : graph.split(outputs, graph.integers(sizes), layers.length);
  };
}

/** All the layers' rotated weights as bytes, a column for each output, and what one step is worth in each column. */
function quantiseLayers(layers: Float32Array[], inputs: number) {
  const rows = layers.flatMap((weights) =>
    Array.from({ length: weights.length / inputs }, (_, at) =>
      weights.subarray(at * inputs, (at + 1) * inputs),
    ),
  );
  const bytes = new Int8Array(rows.length * inputs);
  const steps = Float32Array.from(rows, (row, output) => {
    const step = stepFor(rotate(row, BLOCK));
    for (let input = 0; input < inputs; input++)
      bytes[input * rows.length + output] = Math.floor(row[input] / step + 0.5);
    return step;
  });
  return { bytes, steps };
}

/**
 * x86 processors without VNNI add two neighbouring products in 16 bits, which hold 255 * 128. So neither a weight nor
 * the sum of such a pair may pass 127, to which rounding adds at most one.
 */
function stepFor(row: Float32Array): number {
  let largest = 0;
  for (let at = 0; at < row.length; at += 2) {
    const size = Math.max(Math.abs(row[at]), Math.abs(row[at + 1]), Math.abs(row[at] + row[at + 1]));
    if (size > largest) largest = size;
  }
  return largest / LARGEST_LEVEL || 1;
}
