/** SmolVLM's SigLIP tower, and the connector that turns its patches into the decoder's tokens. */
import { sum } from '../../math/index';
import type { OnnxGraph } from '../network/onnx-graph';
import { rowProducts } from '../network/row-products';
import type { Safetensors } from '../network/safetensors';
import { afterNorm, encode } from '../network/transformer';
import { embedPicture, towerConfig } from '../siglip2/towers';

/** Patches a side of the one tile, and of the square that becomes one token. */
export const [TILE_SIDE, SHUFFLE] = [32, 4];
export const PICTURE_TOKENS = (TILE_SIDE / SHUFFLE) ** 2;

const TOWER = 'model.vision_model';
const CONNECTOR = 'model.connector.modality_projection.proj.weight';

/** From the input `pixels` to a row for each of the picture's tokens. */
export function buildPictureEncoder(graph: OnnxGraph, file: Safetensors): string {
  const [outputs] = file.shape(CONNECTOR) ?? [];
  if (!outputs) throw new Error('The file is not a SmolVLM checkpoint');
  const config = {
    ...towerConfig(file, TOWER, 'post_layernorm'),
    inFloats: { expand: [0] },
    longSequence: true,
  };
  const { width, finalNorm } = config;
  const patches = encode(graph, file, config, embedPicture(graph, file, TOWER, width, undefined, TILE_SIDE));

  const [side, merged] = [TILE_SIDE / SHUFFLE, SHUFFLE ** 2];
  const squares = graph.op('Transpose', [graph.reshape(patches, [side, SHUFFLE, side, -1])], {
    perm: [0, 2, 1, 3],
  });
  // The connector is a sum of layers, one for each patch of a square, and the final norm folds into each of them.
  const { weights, bias } = afterNorm(file, finalNorm, width, {
    weights: file.read(CONNECTOR, [outputs, merged * width]),
    bias: new Float32Array(outputs * merged),
  });
  const biases = Float32Array.from({ length: outputs }, (_, at) =>
    sum(bias.subarray(at * merged, (at + 1) * merged)),
  );
  const [products] = rowProducts(graph)(graph.reshape(squares, [PICTURE_TOKENS, -1]), merged * width, [
    weights,
  ]);
  return graph.op('Add', [products, graph.constant(biases)]);
}
