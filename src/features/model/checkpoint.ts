import { PATCH, TRAINED_SIDE } from './grid';
import { type Affine, foldBefore, identity, type Linear, scaleOutputs, transpose } from './linear';
import { Safetensors } from './safetensors';

/** Numbers a head of attention, in every size of DINOv2. */
export const HEAD = 64;
/** ImageNet's statistics, by which DINOv2's pictures were standardised. */
const MEAN = [0.485, 0.456, 0.406];
const DEVIATION = [0.229, 0.224, 0.225];

/** The gains of the norms and the layer scales are folded into the layers beside them. */
export interface Block {
  query: Linear;
  key: Linear;
  value: Linear;
  mix: Linear;
  expand: Linear;
  contract: Linear;
}

export interface Network {
  width: number;
  /** From a patch's RGB bytes, row by row. */
  embed: Linear;
  /** With its position added. */
  classToken: Float32Array;
  positions: Float32Array;
  blocks: Block[];
  /** The last norm's gain and bias. */
  readOut: Linear;
}

/** Reads the tensors of `Dinov2Model` in Hugging Face's `transformers`. */
export function readCheckpoint(safetensors: Uint8Array): Network {
  try {
    return readNetwork(new Safetensors(safetensors));
  } catch (cause) {
    throw new Error('The file is not a whole DINOv2 checkpoint', { cause });
  }
}

function readNetwork(file: Safetensors): Network {
  const width = file.shape('embeddings.cls_token')?.[2] ?? 0;
  if (width % HEAD !== 0) throw new Error(`A width of ${width} has no whole number of heads`);
  if (file.shape('embeddings.register_tokens')) throw new Error('Registers are another architecture');
  const positions = file.read('embeddings.position_embeddings', [1, 1 + TRAINED_SIDE ** 2, width]);
  const blocks: Block[] = [];
  do blocks.push(readBlock(file, `encoder.layer.${blocks.length}`, width));
  while (file.shape(`encoder.layer.${blocks.length}.norm1.weight`));
  return {
    width,
    embed: readEmbedding(file, width),
    classToken: file
      .read('embeddings.cls_token', [1, 1, width])
      .map((value, axis) => value + positions[axis]),
    positions: positions.subarray(width),
    blocks,
    readOut: foldBefore(readNorm(file, 'layernorm', width), identity(width)),
  };
}

function readEmbedding(file: Safetensors, width: number): Linear {
  const { weights, bias } = readLinear(file, 'embeddings.patch_embeddings.projection', [
    width,
    3,
    PATCH,
    PATCH,
  ]);
  const byChannel = (value: (channel: number) => number) =>
    Float32Array.from({ length: 3 * PATCH ** 2 }, (_, input) => value(input % 3));
  const standardise = {
    gain: byChannel((channel) => 1 / (255 * DEVIATION[channel])),
    bias: byChannel((channel) => -MEAN[channel] / DEVIATION[channel]),
  };
  return foldBefore(standardise, { weights: transpose(weights, 3, PATCH ** 2), bias });
}

function readBlock(file: Safetensors, block: string, width: number): Block {
  const reader = (norm: string, name: string, outputs: number) =>
    foldBefore(
      readNorm(file, `${block}.${norm}`, width),
      readLinear(file, `${block}.${name}`, [outputs, width]),
    );
  const writer = (name: string, scale: string, inputs: number) =>
    scaleOutputs(
      readLinear(file, `${block}.${name}`, [width, inputs]),
      file.read(`${block}.${scale}.lambda1`, [width]),
    );
  return {
    query: reader('norm1', 'attention.attention.query', width),
    key: reader('norm1', 'attention.attention.key', width),
    value: reader('norm1', 'attention.attention.value', width),
    mix: writer('attention.output.dense', 'layer_scale1', width),
    expand: reader('norm2', 'mlp.fc1', 4 * width),
    contract: writer('mlp.fc2', 'layer_scale2', 4 * width),
  };
}

function readLinear(file: Safetensors, name: string, shape: number[]): Linear {
  return { weights: file.read(`${name}.weight`, shape), bias: file.read(`${name}.bias`, [shape[0]]) };
}

function readNorm(file: Safetensors, name: string, width: number): Affine {
  const { weights, bias } = readLinear(file, name, [width]);
  return { gain: weights, bias };
}
