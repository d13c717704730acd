import { BLACK_PICTURE } from '../network/patches';
import { Safetensors } from '../network/safetensors';
import { buildTokenTable } from '../network/token-table';
import type { ModelEntry, ModelRuntime } from '../registry';
import { buildDecoder, decoderShape, TOKEN_EMBEDDINGS } from './decoder';
import { buildPictureEncoder } from './picture';
import { NextTokenPredictor, type NextTokenQuery, pictureTokens } from './predictor';

const [WEIGHTS, TOKENIZER] = ['model.safetensors', 'tokenizer.json'];

export interface PredictionJob extends NextTokenQuery {
  /** Gives a predictor that has answered before, with its caches. */
  predictor?(runtime: ModelRuntime): NextTokenPredictor;
}

/** A picture, an instruction and some answers so far give the log probabilities of each answer's next token. */
export const smolvlm500m: ModelEntry<PredictionJob, PredictionJob, Float32Array[]> = {
  title: 'writing model',
  repository: 'HuggingFaceTB/SmolVLM-500M-Instruct',
  commit: '753c1752602b5e739af7a7fa6947a635051897a3',
  files: [
    {
      name: WEIGHTS,
      bytes: 1_015_025_832,
      sha256: 'd05b567eeaf534e83d375551f068ed57b5f52d37c657197f644af5ef9db091a2',
    },
    {
      name: TOKENIZER,
      bytes: 3_548_256,
      sha256: '5ece781dc8d2b2f3e2f289ca0ae50b17cfc27dd27bfe7971bb8241e0b964331a',
    },
  ],
  folders: ['SmolVLM-500M-Instruct'],
  cacheKey: 'smolvlm 2',
  precision: 'int8',
  needs: { memory: 1.3e9, disk: 540e6 },
  graphs: {
    picture: (graph, files) => ({ tokens: buildPictureEncoder(graph, new Safetensors(files[WEIGHTS])) }),
    decoder: (graph, files) => buildDecoder(graph, new Safetensors(files[WEIGHTS])),
  },
  tables: {
    tokens: (files) => buildTokenTable(new Safetensors(files[WEIGHTS]), TOKEN_EMBEDDINGS),
    shape: (files) => [Buffer.from(JSON.stringify(decoderShape(new Safetensors(files[WEIGHTS]))))],
    vocabulary: (files) => [files[TOKENIZER].subarray(0)],
  },
  // One job's answers are a batch already.
  batchSize: 1,
  preprocess: async (job) => job,
  run: async ([job], runtime) => [
    await (job.predictor?.(runtime) ?? new NextTokenPredictor(runtime)).next(job, runtime),
  ],
  samples: [
    {
      picture: { key: 'black', open: async () => BLACK_PICTURE },
      instruction: 'Describe it.',
      answers: [[]],
    },
  ],
  // The decoder stays on the processor, where the keys and values lie that each of its steps reads.
  gpuGraphs: { picture: ({ picture }, runtime) => pictureTokens(picture, runtime) },
};
