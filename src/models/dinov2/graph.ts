/** What is particular to `Dinov2Model` of Hugging Face's `transformers`: its tensors' names, and its first tokens. */
import type { ByteSource } from '../file-bytes';
import type { OnnxGraph } from '../network/onnx-graph';
import { embedPatches } from '../network/patches';
import { centreAndRotate } from '../network/rotation';
import { Safetensors } from '../network/safetensors';
import { type TransformerConfig, transformer } from '../network/transformer';
import { PATCH, TRAINED_SIDE } from './grid';

/** ImageNet's statistics, by which DINOv2's pictures were standardised. */
const STATISTICS = { mean: [0.485, 0.456, 0.406], deviation: [0.229, 0.224, 0.225] };

const configFor = (width: number): TransformerConfig => ({
  width,
  headWidth: 64,
  hiddenWidth: 4 * width,
  epsilon: 1e-6,
  // The exact GELU: QuickGelu lowers the cosine to the fp32 embedding from 0.99 to 0.94.
  activation: 'Gelu',
  blocks: 'encoder.layer',
  names: {
    norm1: 'norm1',
    query: 'attention.attention.query',
    key: 'attention.attention.key',
    value: 'attention.attention.value',
    mix: 'attention.output.dense',
    scale1: 'layer_scale1.lambda1',
    norm2: 'norm2',
    expand: 'mlp.fc1',
    contract: 'mlp.fc2',
    scale2: 'layer_scale2.lambda1',
  },
  finalNorm: 'layernorm',
  // A blank patch starts as a faint token, which the rounding of the first block's outputs would drown.
  inFloats: { mix: [0], contract: [0] },
});

/** From the inputs that `tensorsOf` makes, to the class token and then each patch's token. */
export function buildDinov2(graph: OnnxGraph, weights: ByteSource): string {
  try {
    const file = new Safetensors(weights);
    const config = configFor(file.shape('embeddings.cls_token')?.[2] ?? 0);
    if (config.width % config.headWidth !== 0) throw new Error('The width is no whole number of heads');
    if (file.shape('embeddings.register_tokens')) throw new Error('Registers are another architecture');
    return transformer(graph, file, config, embed(graph, file, config.width));
  } catch (cause) {
    throw new Error('The file is not a whole DINOv2 checkpoint', { cause });
  }
}

/** The class token, then each patch's token with its position, which is resampled one axis at a time. */
function embed(graph: OnnxGraph, file: Safetensors, width: number): string {
  const positions = file.read('embeddings.position_embeddings', [1, 1 + TRAINED_SIDE ** 2, width]);
  const first = file
    .read('embeddings.cls_token', [1, 1, width])
    .map((value, axis) => value + positions[axis]);
  const constant = (rows: Float32Array, dims: number[]) => graph.constant(centreAndRotate(rows, width), dims);

  const resample = (axis: string, values: string, shape: number[]) =>
    graph.reshape(graph.op('MatMul', [graph.input(axis, 'FLOAT'), values]), shape);
  const trained = constant(positions.subarray(width), [TRAINED_SIDE, TRAINED_SIDE * width]);
  const cells = resample('columns', resample('rows', trained, [-1, TRAINED_SIDE, width]), [-1, width]);
  const layer = file.linear('embeddings.patch_embeddings.projection', [width, 3, PATCH, PATCH]);
  const placed = graph.op('Add', [embedPatches(graph, layer, STATISTICS), cells]);
  return graph.op('Concat', [constant(first, [1, width]), placed], { axis: 0 });
}
