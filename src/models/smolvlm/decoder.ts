/**
 * SmolVLM's Llama decoder. One run reads some new tokens, which may belong to several answers: a mask says which
 * earlier tokens each one follows. The keys and values of earlier tokens are read where they lie, and only those of
 * the new tokens come out, so no run copies the cache.
 */
import type { OnnxGraph } from '../network/onnx-graph';
import { rowProducts } from '../network/row-products';
import type { Safetensors } from '../network/safetensors';

/** The most tokens of a picture, an instruction and one answer together. */
export const CONTEXT_TOKENS = 1024;
export const HEAD_WIDTH = 64;
export const TOKEN_EMBEDDINGS = 'model.text_model.embed_tokens.weight';

const [MODEL, HEAD] = ['model.text_model', 'lm_head.weight'];
const [EPSILON, ROTARY_BASE] = [1e-5, 100_000];

/** `sharedWidth` is that of a token's keys, each of which serves several heads. */
export function decoderShape(file: Safetensors) {
  const layer = (depth: number, name: string) => file.shape(`${MODEL}.layers.${depth}.${name}.weight`);
  const [sharedWidth, width] = layer(0, 'self_attn.k_proj') ?? [];
  const [hiddenWidth] = layer(0, 'mlp.up_proj') ?? [];
  const [vocabulary] = file.shape(HEAD) ?? [];
  let depth = 0;
  while (layer(depth, 'input_layernorm')) depth++;
  return { width, sharedWidth, hiddenWidth, vocabulary, depth };
}

export type DecoderShape = ReturnType<typeof decoderShape>;

/**
 * The inputs are the new `tokens`' embeddings and `positions`; `past0`, `past1` and so on, which are each layer's keys
 * and then its values; the `counts` of earlier and of new tokens; a `mask` to add to each new token's scores for all
 * of those; and the rows whose `predictions` are `wanted`. `states` has a row of all keys and values for each new token.
 */
export function buildDecoder(graph: OnnxGraph, file: Safetensors): Record<string, string> {
  const shape = decoderShape(file);
  const { width, sharedWidth, hiddenWidth, vocabulary } = shape;
  const norm = (name: string, rows: string) => {
    const gain = graph.constant(file.read(`${name}.weight`, [width]));
    return graph.op('SimplifiedLayerNormalization', [rows, gain], { epsilon: EPSILON });
  };
  const [multiply, turn, attend] = [rowProducts(graph), rotaryEmbedding(graph), attention(graph, shape)];
  const states: string[] = [];
  let tokens = graph.input('tokens', 'FLOAT');
  for (let depth = 0; depth < shape.depth; depth++) {
    const block = `${MODEL}.layers.${depth}`;
    const read = (name: string, outputs: number, inputs = width) =>
      file.read(`${block}.${name}_proj.weight`, [outputs, inputs]);

    const [query, key, value] = multiply(norm(`${block}.input_layernorm`, tokens), width, [
      read('self_attn.q', width),
      read('self_attn.k', sharedWidth),
      read('self_attn.v', sharedWidth),
    ]);
    const turnedKey = turn(key);
    states.push(graph.reshape(turnedKey, [-1, sharedWidth]), value);
    const attended = attend(depth, turn(query), turnedKey, value);
    tokens = graph.op('Add', [tokens, ...multiply(attended, width, [read('self_attn.o', width)])]);

    const [gate, up] = multiply(norm(`${block}.post_attention_layernorm`, tokens), width, [
      read('mlp.gate', hiddenWidth),
      read('mlp.up', hiddenWidth),
    ]);
    const hidden = graph.op('Mul', [graph.op('Mul', [gate, graph.op('Sigmoid', [gate])]), up]);
    tokens = graph.op('Add', [
      tokens,
      ...multiply(hidden, hiddenWidth, [read('mlp.down', width, hiddenWidth)]),
    ]);
  }
  const last = norm(`${MODEL}.norm`, graph.op('Gather', [tokens, graph.input('wanted', 'INT32')]));
  const logits = multiply(last, width, [file.read(HEAD, [vocabulary, width])]);
  return { predictions: graph.op('LogSoftmax', logits), states: graph.op('Concat', states, { axis: 1 }) };
}

/** Turns each head of each row by its token's position. */
function rotaryEmbedding(graph: OnnxGraph): (rows: string) => string {
  const pairs = HEAD_WIDTH / 2;
  const angle = (at: number) => Math.floor(at / pairs) * ROTARY_BASE ** (-(at % pairs) / pairs);
  const tables = [Math.cos, Math.sin].map((wave) => {
    const values = Float32Array.from({ length: CONTEXT_TOKENS * pairs }, (_, at) => wave(angle(at)));
    return graph.constant(values, [CONTEXT_TOKENS, pairs]);
  });
  const positions = graph.reshape(graph.indices('positions'), [-1, 1]);
  return (rows) => graph.fused('RotaryEmbedding', [graph.reshape(rows, [0, 1, -1]), positions, ...tables]);
}

/** Grouped-query attention to the earlier and the new tokens, which are never joined in one tensor. */
function attention(graph: OnnxGraph, { width, sharedWidth }: DecoderShape) {
  const [groups, groupHeads] = [sharedWidth / HEAD_WIDTH, width / sharedWidth];
  const counts = graph.indices('counts');
  const repeats = graph.integers([1, groupHeads]);
  const maskRows = graph.input('mask', 'FLOAT');
  const total = graph.op('Shape', [maskRows], { start: 1 });
  const maskShape = graph.op('Concat', [graph.integers([-1]), total], { axis: 0 });
  const mask = graph.op('Reshape', [graph.op('Tile', [maskRows, repeats]), maskShape]);
  const swap = (value: string) => graph.op('Transpose', [value], { perm: [1, 0, 2] });

  return (depth: number, query: string, key: string, value: string): string => {
    const [keys, values] = [key, value].map((rows, part) => [
      graph.input(`past${2 * depth + part}`, 'FLOAT'),
      graph.reshape(rows, [-1, groups, HEAD_WIDTH]),
    ]);
    const byGroup = swap(graph.reshape(query, [-1, groups, groupHeads * HEAD_WIDTH]));
    const queries = graph.reshape(byGroup, [groups, -1, HEAD_WIDTH]);
    // With `transBatchB`, a product reads a row for each token as if it had been sorted by group.
    const scores = keys.map((rows) =>
      graph.fused('FusedMatMul', [queries, rows], { transB: 1, transBatchB: 1, alpha: HEAD_WIDTH ** -0.5 }),
    );
    const shares = graph.op('Softmax', [graph.op('Add', [graph.op('Concat', scores, { axis: 2 }), mask])]);
    const means = graph
      .split(shares, counts, 2)
      .map((part, at) => graph.fused('FusedMatMul', [part, values[at]], { transBatchB: 1 }));
    const heads = graph.reshape(graph.op('Add', means), [groups, -1, groupHeads * HEAD_WIDTH]);
    return graph.reshape(swap(heads), [-1, width]);
  };
}
