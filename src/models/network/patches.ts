/** The first layer of a vision transformer, which turns each square of a picture into a token. */
import type { DecodablePicture } from '../../features/kinds';
import type { ModelTensor } from '../registry';
import { foldBefore, inputsOf, type Linear, transpose } from './linear';
import type { OnnxGraph } from './onnx-graph';
import { centreAndRotate, changeOutputs } from './rotation';

export const BLACK_PICTURE: DecodablePicture = {
  size: { width: 64, height: 64 },
  pixels: async ({ width, height }) => new Uint8Array(width * height * 3),
};

/** The graph's input `pixels`, from RGB bytes that fill a grid of patches with `side` pixels a side. */
export const patchTensor = (
  pixels: Uint8Array,
  rows: number,
  columns: number,
  side: number,
): ModelTensor => ({
  // A copy, since the WebAssembly build of sharp hands out shared memory, which ONNX Runtime refuses.
  data: new Uint8Array(pixels),
  dims: [rows, side, columns, side * 3],
});

/** From that input to rotated tokens. The statistics are each channel's, on a scale from 0 to 1. */
export function embedPatches(
  graph: OnnxGraph,
  convolution: Linear,
  { mean, deviation }: { mean: number[]; deviation: number[] },
): string {
  const inputs = inputsOf(convolution);
  const byChannel = (value: (channel: number) => number) =>
    Float32Array.from({ length: inputs }, (_, input) => value(input % 3));
  const standardise = {
    weights: byChannel((channel) => 1 / (255 * deviation[channel])),
    bias: byChannel((channel) => -mean[channel] / deviation[channel]),
  };
  const { weights, bias } = convolution;
  const layer = foldBefore(standardise, { weights: transpose(weights, 3, inputs / 3), bias });
  changeOutputs(layer, bias.length, centreAndRotate);

  const patches = graph.op('Transpose', [graph.input('pixels', 'UINT8')], { perm: [0, 2, 1, 3] });
  return graph.linear(layer, graph.toFloats(graph.reshape(patches, [-1, inputs])), 'fp32');
}
