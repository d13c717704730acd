/** The blocks of a transformer encoder, with a layer norm before each attention and each perceptron. */
import { foldBefore, identity, type Linear, scaleOutputs } from './linear';
import type { OnnxGraph } from './onnx-graph';
import { centreAndRotate, changeOutputs, rotate } from './rotation';
import type { Safetensors } from './safetensors';

type BlockLayer = 'query' | 'key' | 'value' | 'mix' | 'expand' | 'contract';

/** How far a GELU goes below zero. */
const GELU_DIP = 0.17;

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
  /** The depths at which a layer keeps 32 bits, whatever the graph's precision. */
  inFloats?: Partial<Record<BlockLayer, number[]>>;
  /** A few tokens have hidden values a thousand times those of the rest, so each token is rounded to its own scale. */
  massiveActivations?: boolean;
  /** The one sequence is so long that all its attention scores would not fit in the processor's cache. */
  longSequence?: boolean;
  /** Only this token of one sequence is wanted, so the last block leaves the others out. */
  pooledToken?: number;
}

/**
 * Adds all blocks, the final norm and a layer after it. `tokens` has a row for each token, and has been through
 * `centreAndRotate`.
 */
export function transformer(
  graph: OnnxGraph,
  file: Safetensors,
  config: TransformerConfig,
  tokens: string,
  head = identity(config.width),
): string {
  const encoded = encode(graph, file, config, tokens);
  return graph.linear(afterNorm(file, config.finalNorm, config.width, head), encoded);
}

/** The same up to the final norm's gain: only a layer that has been through `afterNorm` can read the result. */
export function encode(
  graph: OnnxGraph,
  file: Safetensors,
  config: TransformerConfig,
  tokens: string,
): string {
  const { epsilon, activation, blocks, names, inFloats, pooledToken } = config;
  const hasBlock = (depth: number) => file.shape(`${blocks}.${depth}.${names.norm1}.weight`);
  for (let depth = 0; depth === 0 || hasBlock(depth); depth++) {
    const block = readBlock(file, config, `${blocks}.${depth}`);
    const apply = (layer: BlockLayer, input: string) =>
      graph.linear(block[layer], input, inFloats?.[layer]?.includes(depth) ? 'fp32' : undefined);
    const wanted = (rows: string) =>
      pooledToken === undefined || hasBlock(depth + 1)
        ? rows
        : graph.op('Gather', [rows, graph.integers([pooledToken])]);
    const normal = normalise(graph, tokens, epsilon);
    const projections = [apply('query', wanted(normal)), apply('key', normal), apply('value', normal)];
    tokens = graph.op('Add', [wanted(tokens), apply('mix', attend(graph, projections, config))]);
    const hidden = graph.fused(activation, [apply('expand', normalise(graph, tokens, epsilon))]);
    const change = config.massiveActivations
      ? graph.linearByRow(block.contract, hidden, GELU_DIP)
      : apply('contract', hidden);
    tokens = graph.op('Add', [tokens, change]);
  }
  return normalise(graph, tokens, epsilon);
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
export function afterNorm(file: Safetensors, norm: string, width: number, layer: Linear): Linear {
  rotate(foldBefore(file.linear(norm, [width]), layer).weights, width);
  return layer;
}

/** Divides each token by its root mean square. These operators are vectorised; the runtime's own norms are not. */
export function normalise(graph: OnnxGraph, tokens: string, epsilon: number): string {
  const meanSquare = graph.op('ReduceMean', [graph.op('Mul', [tokens, tokens])], { axes: [1] });
  const root = graph.op('Sqrt', [graph.op('Add', [meanSquare, graph.constant(Float32Array.of(epsilon))])]);
  return graph.op('Mul', [tokens, graph.op('Reciprocal', [root])]);
}

/** For a few hundred tokens, plain products are quicker than the runtime's MultiHeadAttention. */
function attend(graph: OnnxGraph, projections: string[], config: TransformerConfig): string {
  const { width, headWidth, sequenceLength } = config;
  if (config.longSequence) {
    const batches = projections.map((all) => graph.reshape(all, [1, -1, width]));
    return graph.reshape(graph.fused('MultiHeadAttention', batches, { num_heads: width / headWidth }), [
      -1,
      width,
    ]);
  }
  const swap = (value: string) => graph.op('Transpose', [value], { perm: [0, 2, 1, 3] });
  const heads = [...(sequenceLength ? [-1, sequenceLength] : [1, -1]), width / headWidth, headWidth];
  const [query, key, value] = projections.map((all) => swap(graph.reshape(all, heads)));
  const scores = graph.fused('FusedMatMul', [query, key], { transB: 1, alpha: headWidth ** -0.5 });
  return graph.reshape(swap(graph.op('MatMul', [graph.op('Softmax', [scores]), value])), [-1, width]);
}
