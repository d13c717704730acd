import { HEAD, type Network, readCheckpoint } from './checkpoint';
import { PATCH, TRAINED_SIDE } from './grid';
import { inputsOf, type Linear, transpose } from './linear';
import { FLOAT, OnnxGraph, UINT8 } from './onnx-graph';
import { quantise } from './quantise';

const epsilon = 1e-6;

/** An ONNX model from DINOv2's published weights. `session.ts` knows its inputs and its output. */
export function buildModel(
  safetensors: Uint8Array,
  { precision = 'int8' }: { precision?: 'int8' | 'fp32' } = {},
): Uint8Array {
  const network = readCheckpoint(safetensors);
  const { width, blocks, norm } = network;
  const graph = new OnnxGraph();
  const apply = (layer: Linear, input: string) =>
    (precision === 'int8' ? inBytes : inFloats)(graph, layer, input);
  const ones = graph.constant(new Float32Array(width).fill(1));
  let tokens = embed(graph, network);
  for (const { query, key, value, mix, expand, contract } of blocks) {
    const normal = graph.op('LayerNormalization', [tokens, ones], { epsilon });
    const projections = [query, key, value].map((layer) => apply(layer, normal));
    const attended = graph.fused('MultiHeadAttention', projections, { num_heads: width / HEAD });
    tokens = graph.op('Add', [tokens, apply(mix, attended)]);
    const hidden = graph.fused('Gelu', [
      apply(expand, graph.op('LayerNormalization', [tokens, ones], { epsilon })),
    ]);
    tokens = graph.op('Add', [tokens, apply(contract, hidden)]);
  }
  return graph.encode(
    'tokens',
    graph.op('LayerNormalization', [tokens, graph.constant(norm.gain), graph.constant(norm.bias)], {
      epsilon,
    }),
  );
}

/** The class token, then each patch's token with its position, which is resampled one axis at a time. */
function embed(graph: OnnxGraph, { width, embed, classToken, positions }: Network): string {
  const reshape = (value: string, shape: number[]) => graph.op('Reshape', [value, graph.integers(shape)]);
  const patches = graph.op('Transpose', [graph.input('pixels', UINT8)], { perm: [0, 2, 1, 3] });
  const levels = graph.op('Cast', [reshape(patches, [1, -1, 3 * PATCH ** 2])], { to: FLOAT });
  const trained = graph.constant(positions, [TRAINED_SIDE, TRAINED_SIDE * width]);
  const rows = reshape(graph.op('MatMul', [graph.input('rows', FLOAT), trained]), [-1, TRAINED_SIDE, width]);
  const cells = reshape(graph.op('MatMul', [graph.input('columns', FLOAT), rows]), [1, -1, width]);
  const placed = graph.op('Add', [inFloats(graph, embed, levels), cells]);
  return graph.op('Concat', [graph.constant(classToken, [1, 1, width]), placed], { axis: 1 });
}

function inFloats(graph: OnnxGraph, layer: Linear, input: string): string {
  const [inputs, outputs] = [inputsOf(layer), layer.bias.length];
  const weights = graph.constant(transpose(layer.weights, outputs, inputs), [inputs, outputs]);
  return graph.op('Add', [graph.op('MatMul', [input, weights]), graph.constant(layer.bias)]);
}

function inBytes(graph: OnnxGraph, layer: Linear, input: string): string {
  const { bytes, steps } = quantise(layer);
  const weights = graph.constant(bytes, [inputsOf(layer), steps.length]);
  return graph.fused('DynamicQuantizeMatMul', [
    input,
    weights,
    graph.constant(steps),
    '',
    graph.constant(layer.bias),
  ]);
}
