/** Every model is one entry here. An entry loads no native code, so any thread may read it. */
import type { DecodablePicture } from '../features/kinds';
import { dinov2Small } from './dinov2/index';
import type { ByteSource } from './file-bytes';
import type { OnnxGraph, WeightPrecision } from './network/onnx-graph';
import { siglip2Base } from './siglip2/index';
import { smolvlm500m } from './smolvlm/index';

export const MODELS = {
  'dinov2-small': dinov2Small,
  'siglip2-base': siglip2Base,
  'smolvlm-500m': smolvlm500m,
};

export type ModelId = keyof typeof MODELS;

export const MODEL_IDS = Object.keys(MODELS) as ModelId[];

export const entryOf = (id: string): ModelEntry => MODELS[id as ModelId];

export interface ModelFile {
  name: string;
  bytes: number;
  sha256: string;
}

export interface ModelEntry<Input = unknown, Preprocessed = unknown, Output = unknown> {
  /** What messages call the model. */
  title: string;
  /** On Hugging Face. */
  repository: string;
  commit: string;
  files: ModelFile[];
  /** Where in the user's model folder the files may lie. */
  folders: string[];
  /** Names the model's outputs in the cache. It must change whenever an input would get other numbers. */
  cacheKey: string;
  precision: WeightPrecision;
  /** For a large model, the bytes of memory in which it is built or run, and of the files that are built. */
  needs?: { memory: number; disk: number };
  /** Each builder writes one graph from the files, and returns the graph's outputs by name. */
  graphs: Record<string, (graph: OnnxGraph, files: Record<string, ByteSource>) => Record<string, string>>;
  /** Each builder gives the bytes of one more file that the model needs, such as a vocabulary, piece by piece. */
  tables?: Record<string, (files: Record<string, ByteSource>) => Iterable<Uint8Array>>;
  /** The most inputs that `run` gets at once. */
  batchSize: number;
  preprocess(input: Input, runtime: ModelRuntime): Promise<Preprocessed>;
  /** Gives one output for each input. */
  run(batch: Preprocessed[], runtime: ModelRuntime): Promise<Output[]>;
  /** Inputs that reach every graph, to show that a newly built model runs. */
  samples: Input[];
  /** The graphs that a graphics card may run. Each gives the vector by which a trial compares it with the processor. */
  gpuGraphs: Record<string, (sample: TrialSample, runtime: ModelRuntime) => Promise<Float32Array>>;
}

export interface TrialSample {
  picture: DecodablePicture;
  text: string;
}

export interface ModelRuntime {
  /** Runs a graph, which is loaded on first use. It rejects once every caller in the batch has cancelled. */
  run(graph: string, inputs: ModelTensors): Promise<ModelTensors>;
  /** The path of one of the entry's `tables`. */
  pathOf(table: string): string;
}

export type ModelTensors = Record<string, ModelTensor>;

export interface ModelTensor {
  data: Float32Array | Int32Array | Uint8Array;
  dims: readonly number[];
}
