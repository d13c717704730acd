/** The blocks of a transformer encoder, with a layer norm before each attention and each perceptron. */
import { foldBefore, identity, type Linear, scaleOutputs } from './linear';
import type { OnnxGraph } from './onnx-graph';
import { centreAndRotate, changeOutputs, rotate } from './rotation';
import type { Safetensors } from './safetensors';

type BlockLayer = 'query' | 'key' | 'value' | 'mix' | 'expand' | 'contract';

export interface TransformerConfig {
  width: number;
  headWidth: number;
  hiddenWidth: number;
  epsilon: number;
  /** With this, the tokens are a batch of sequences, one after another. Without it they are one sequence. */
  sequenceLength?: number;
  /** ONNX Runtime's operator. `FastGelu` is the approximation by tanh. */
  activation: 'Gelu' | 'FastGelu';
  /** In the checkpoint, a block's tensors are named `<blocks>.<depth>.<name>`. */
  blocks: string;
  names: Record<BlockLayer | 'norm1' | 'norm2', string> & { scale1?: string; scale2?: string };
  finalNorm: string;
}

/** Adds all blocks and the final norm. `tokens` has a row for each token, and has been through `centreAndRotate`. */
export function transformer(
  graph: OnnxGraph,
  file: Safetensors,
  config: TransformerConfig,
  tokens: string,
): string {
  const { width, epsilon, activation, blocks, names, finalNorm } = config;
  for (let depth = 0; depth === 0 || file.shape(`${blocks}.${depth}.${names.norm1}.weight`); depth++) {
    const { query, key, value, mix, expand, contract } = readBlock(file, config, `${blocks}.${depth}`);
    // A blank patch starts as a faint token, which the rounding of the first block's outputs would drown.
    const precision = depth === 0 ? 'fp32' : undefined;
    const normal = normalise(graph, tokens, epsilon);
    const projections = [query, key, value].map((layer) => graph.linear(layer, normal));
    tokens = graph.op('Add', [tokens, graph.linear(mix, attend(graph, projections, config), precision)]);
    const hidden = graph.fused(activation, [graph.linear(expand, normalise(graph, tokens, epsilon))]);
    tokens = graph.op('Add', [tokens, graph.linear(contract, hidden, precision)]);
  }
  return graph.linear(afterNorm(file, finalNorm, width, identity(width)), normalise(graph, tokens, epsilon));
}

/** The norms' gains, the layer scales and the rotations are all folded into the layers. */
function readBlock(
  file: Safetensors,
  { width, headWidth, hiddenWidth, names }: TransformerConfig,
  block: string,
): Record<BlockLayer, Linear> {
  const reader = (norm: string, name: string, outputs: number) =>
    afterNorm(file, `${block}.${norm}`, width, file.linear(`${block}.${name}`, [outputs, width]));
  const writer = (name: string, inputs: number, scale?: string) => {
    const layer = file.linear(`${block}.${name}`, [width, inputs]);
    if (scale) scaleOutputs(layer, file.read(`${block}.${scale}`, [width]));
    changeOutputs(layer, width, centreAndRotate);
    return layer;
  };
  const [query, key, value] = [names.query, names.key, names.value].map((name) =>
    reader(names.norm1, name, width),
  );
  const mix = writer(names.mix, width, names.scale1);
  // Each head's values are rotated as well, and the layer that mixes the heads undoes that.
  changeOutputs(value, headWidth, rotate);
  rotate(mix.weights, headWidth);
  const expand = reader(names.norm2, names.expand, hiddenWidth);
  return { query, key, value, mix, expand, contract: writer(names.contract, hiddenWidth, names.scale2) };
}

/** Makes a layer apply a norm's gain and bias first, and read rotated tokens. */
function afterNorm(file: Safetensors, norm: string, width: number, layer: Linear): Linear {
  rotate(foldBefore(file.linear(norm, [width]), layer).weights, width);
  return layer;
}

/** Divides each token by its root mean square. These operators are vectorised; the runtime's own norms are not. */
function normalise(graph: OnnxGraph, tokens: string, epsilon: number): string {
  const meanSquare = graph.op('ReduceMean', [graph.op('Mul', [tokens, tokens])], { axes: [1] });
  const root = graph.op('Sqrt', [graph.op('Add', [meanSquare, graph.constant(Float32Array.of(epsilon))])]);
  return graph.op('Mul', [tokens, graph.op('Reciprocal', [root])]);
}

/** At so few tokens, plain products are quicker than the runtime's MultiHeadAttention. */
function attend(graph: OnnxGraph, projections: string[], config: TransformerConfig): string {
  const { width, headWidth, sequenceLength } = config;
  const swap = (value: string) => graph.op('Transpose', [value], { perm: [0, 2, 1, 3] });
  const heads = [...(sequenceLength ? [-1, sequenceLength] : [1, -1]), width / headWidth, headWidth];
  const [query, key, value] = projections.map((all) => swap(graph.reshape(all, heads)));
  const scores = graph.fused('FusedMatMul', [query, key], { transB: 1, alpha: headWidth ** -0.5 });
  return graph.reshape(swap(graph.op('MatMul', [graph.op('Softmax', [scores]), value])), [-1, width]);
}
