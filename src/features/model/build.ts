import { HEAD, type Network, readCheckpoint } from './checkpoint';
import { PATCH, TRAINED_SIDE } from './grid';
import { inputsOf, type Linear, transpose } from './linear';
import { FLOAT, OnnxGraph, UINT8 } from './onnx-graph';
import { quantise } from './quantise';
import { rotate } from './rotation';

const EPSILON = 1e-6;

/** An ONNX model from DINOv2's published weights. `session.ts` knows its inputs and its output. */
export function buildModel(
  safetensors: Uint8Array,
  { precision = 'int8' }: { precision?: 'int8' | 'fp32' } = {},
): Uint8Array {
  const network = readCheckpoint(safetensors);
  rotate(network);
  const graph = new OnnxGraph();
  const apply = precision === 'int8' ? inBytes : inFloats;
  let tokens = embed(graph, network);
  for (const [depth, { query, key, value, mix, expand, contract }] of network.blocks.entries()) {
    // A blank patch starts as a faint token, which the rounding of the first block's outputs would drown.
    const write = depth === 0 ? inFloats : apply;
    const normal = normalise(graph, tokens);
    const projections = [query, key, value].map((layer) => apply(graph, layer, normal));
    tokens = graph.op('Add', [tokens, write(graph, mix, attend(graph, projections, network.width))]);
    const hidden = graph.fused('Gelu', [apply(graph, expand, normalise(graph, tokens))]);
    tokens = graph.op('Add', [tokens, write(graph, contract, hidden)]);
  }
  return graph.encode('tokens', apply(graph, network.readOut, normalise(graph, tokens)));
}

/** Divides each token by its root mean square. These operators are vectorised; the runtime's own norms are not. */
function normalise(graph: OnnxGraph, tokens: string): string {
  const meanSquare = graph.op('ReduceMean', [graph.op('Mul', [tokens, tokens])], { axes: [1] });
  const root = graph.op('Sqrt', [graph.op('Add', [meanSquare, graph.constant(Float32Array.of(EPSILON))])]);
  return graph.op('Mul', [tokens, graph.op('Reciprocal', [root])]);
}

/** At so few tokens, plain products are quicker than the runtime's MultiHeadAttention. */
function attend(graph: OnnxGraph, projections: string[], width: number): string {
  const swap = (value: string) => graph.op('Transpose', [value], { perm: [1, 0, 2] });
  const [query, key, value] = projections.map((all) => swap(graph.reshape(all, [-1, width / HEAD, HEAD])));
  const scores = graph.fused('FusedMatMul', [query, key], { transB: 1, alpha: HEAD ** -0.5 });
  return graph.reshape(swap(graph.op('MatMul', [graph.op('Softmax', [scores]), value])), [-1, width]);
}

/** The class token, then each patch's token with its position, which is resampled one axis at a time. */
function embed(graph: OnnxGraph, { width, embed, classToken, positions }: Network): string {
  const patches = graph.op('Transpose', [graph.input('pixels', UINT8)], { perm: [0, 2, 1, 3] });
  const levels = graph.op('Cast', [graph.reshape(patches, [-1, 3 * PATCH ** 2])], { to: FLOAT });
  const trained = graph.constant(positions, [TRAINED_SIDE, TRAINED_SIDE * width]);
  const rows = graph.reshape(graph.op('MatMul', [graph.input('rows', FLOAT), trained]), [
    -1,
    TRAINED_SIDE,
    width,
  ]);
  const cells = graph.reshape(graph.op('MatMul', [graph.input('columns', FLOAT), rows]), [-1, width]);
  const placed = graph.op('Add', [inFloats(graph, embed, levels), cells]);
  return graph.op('Concat', [graph.constant(classToken, [1, width]), placed], { axis: 0 });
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
