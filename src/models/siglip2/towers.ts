/** What is particular to `SiglipModel` of Hugging Face's `transformers`: its tensors' names, and how it pools. */
import { type Linear, transpose } from '../network/linear';
import type { OnnxGraph } from '../network/onnx-graph';
import { embedPatches } from '../network/patches';
import { centreAndRotate, changeOutputs } from '../network/rotation';
import type { Safetensors } from '../network/safetensors';
import { afterNorm, encode, normalise, type TransformerConfig, transformer } from '../network/transformer';

/** Pixels a side of a patch, and patches a side of a picture. */
export const [PATCH, SIDE] = [16, 14];
/** Every text is padded to this many tokens, as it was in training. */
export const TEXT_LENGTH = 64;

const [PICTURE, TEXT] = ['vision_model', 'text_model'];
const STATISTICS = { mean: [0.5, 0.5, 0.5], deviation: [0.5, 0.5, 0.5] };

/** The blocks of the tower whose tensors' names begin with `tower`. */
export function towerConfig(file: Safetensors, tower: string, finalNorm: string): TransformerConfig {
  const blocks = `${tower}.encoder.layers`;
  const [hiddenWidth, width] = file.shape(`${blocks}.0.mlp.fc1.weight`) ?? [];
  if (!width) throw new Error('The file is not a SigLIP checkpoint');
  return {
    width,
    headWidth: 64,
    hiddenWidth,
    epsilon: 1e-6,
    activation: 'FastGelu',
    massiveActivations: true,
    blocks,
    names: {
      norm1: 'layer_norm1',
      query: 'self_attn.q_proj',
      key: 'self_attn.k_proj',
      value: 'self_attn.v_proj',
      mix: 'self_attn.out_proj',
      norm2: 'layer_norm2',
      expand: 'mlp.fc1',
      contract: 'mlp.fc2',
    },
    finalNorm: `${tower}.${finalNorm}`,
  };
}

/** Each patch's token with its position, for a picture tower of any name and size. */
export function embedPicture(
  graph: OnnxGraph,
  file: Safetensors,
  tower: string,
  width: number,
  patch = PATCH,
  side = SIDE,
): string {
  const convolution = file.linear(`${tower}.embeddings.patch_embedding`, [width, 3, patch, patch]);
  const patches = embedPatches(graph, convolution, STATISTICS);
  return graph.op('Add', [patches, positions(graph, file, tower, [side * side, width])]);
}

function positions(graph: OnnxGraph, file: Safetensors, tower: string, shape: number[]): string {
  const rows = file.read(`${tower}.embeddings.position_embedding.weight`, shape);
  return graph.constant(centreAndRotate(rows, shape[1]), shape);
}

/** From the input `pixels` to the picture's embedding. */
export function buildPictureTower(graph: OnnxGraph, file: Safetensors): string {
  // Rounding this one layer would cause more of the error than all others together.
  const config = { ...towerConfig(file, PICTURE, 'post_layernorm'), inFloats: { expand: [0] } };
  const { width, hiddenWidth, activation, epsilon } = config;
  const tokens = encode(graph, file, config, embedPicture(graph, file, PICTURE, width));
  const head = `${PICTURE}.head`;
  const attended = attendWithProbe(graph, file, config, tokens);

  const mix = () => file.linear(`${head}.attention.out_proj`, [width, width]);
  const rotatedMix = mix();
  changeOutputs(rotatedMix, width, centreAndRotate);
  const normal = normalise(graph, graph.linear(rotatedMix, attended, 'fp32'), epsilon);
  const expand = afterNorm(
    file,
    `${head}.layernorm`,
    width,
    file.linear(`${head}.mlp.fc1`, [hiddenWidth, width]),
  );
  const hidden = graph.fused(activation, [graph.linear(expand, normal, 'fp32')]);
  const contract = file.linear(`${head}.mlp.fc2`, [width, hiddenWidth]);
  return graph.op('Add', [graph.linear(mix(), attended, 'fp32'), graph.linear(contract, hidden, 'fp32')]);
}

/**
 * One learned query attends to all tokens. It is the same for every picture, so it folds into the keys' layer, and
 * the values' layer is applied after the tokens are averaged: once for each head, and not for each token.
 */
function attendWithProbe(
  graph: OnnxGraph,
  file: Safetensors,
  config: TransformerConfig,
  tokens: string,
): string {
  const { width, headWidth, finalNorm } = config;
  const heads = width / headWidth;
  const [query, key, value] = [0, 1, 2].map(
    (part): Linear => ({
      weights: file.read(`${PICTURE}.head.attention.in_proj_weight`, [3 * width, width], part * width, width),
      bias: file.read(`${PICTURE}.head.attention.in_proj_bias`, [3 * width], part * width, width),
    }),
  );
  const probe = file.read(`${PICTURE}.head.probe`, [1, 1, width]);
  // The keys' bias adds the same to all of a head's scores, which the softmax ignores.
  const score = { weights: new Float32Array(heads * width), bias: new Float32Array(heads) };
  for (let output = 0; output < width; output++) {
    const asked = probe.reduce(
      (sum, each, axis) => sum + each * query.weights[output * width + axis],
      query.bias[output],
    );
    const start = Math.floor(output / headWidth) * width;
    for (let axis = 0; axis < width; axis++)
      score.weights[start + axis] += asked * key.weights[output * width + axis] * headWidth ** -0.5;
  }
  const scores = graph.linear(afterNorm(file, finalNorm, width, score), tokens, 'fp32');
  const means = graph.op('MatMul', [graph.op('Softmax', [graph.op('Transpose', [scores])]), tokens]);

  const { weights, bias } = afterNorm(file, finalNorm, width, value);
  const byHead = graph.constant(transpose(weights, headWidth, width), [heads, width, headWidth]);
  const values = graph.op('MatMul', [graph.reshape(means, [heads, 1, width]), byHead]);
  return graph.op('Add', [graph.reshape(values, [1, width]), graph.constant(bias)]);
}

/** From the input `tokens`, which are rotated rows of the token table, to the text's embedding. */
export function buildTextTower(graph: OnnxGraph, file: Safetensors): string {
  const config = { ...towerConfig(file, TEXT, 'final_layer_norm'), pooledToken: TEXT_LENGTH - 1 };
  const { width } = config;
  const tokens = graph.op('Add', [
    graph.input('tokens', 'FLOAT'),
    positions(graph, file, TEXT, [TEXT_LENGTH, width]),
  ]);
  return transformer(graph, file, config, tokens, file.linear(`${TEXT}.head`, [width, width]));
}
