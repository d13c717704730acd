import type { DecodablePicture } from '../../features/kinds';
import { meanDirection } from '../../math/vectors';
import { BLACK_PICTURE, patchTensor } from '../network/patches';
import { Safetensors } from '../network/safetensors';
import { buildTokenTable } from '../network/token-table';
import type { ModelEntry, ModelRuntime } from '../registry';
import { tokenTensor } from './text';
import { buildTokenIndex } from './tokenizer';
import { buildPictureTower, buildTextTower, PATCH, SIDE } from './towers';

const [WEIGHTS, TOKENIZER] = ['model.safetensors', 'tokenizer.json'];
const PICTURE_SIZE = { width: SIDE * PATCH, height: SIDE * PATCH };

/** A picture or a text becomes a unit vector, in one space for both. */
export const siglip2Base: ModelEntry<DecodablePicture | string, Uint8Array | string, Float32Array> = {
  title: 'word model',
  repository: 'google/siglip2-base-patch16-224',
  commit: '75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2',
  files: [
    {
      name: WEIGHTS,
      bytes: 1_500_800_904,
      sha256: '612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b',
    },
    {
      name: TOKENIZER,
      bytes: 34_363_039,
      sha256: 'cb9140fae3ac5122c972d37adf83e1248471a38147ad76f8215c8872c6fd8322',
    },
  ],
  folders: ['siglip2-base-patch16-224'],
  cacheKey: 'siglip2 1',
  precision: 'int8',
  needs: { memory: 1e9, disk: 420e6 },
  graphs: {
    picture: (graph, files) => ({ embedding: buildPictureTower(graph, new Safetensors(files[WEIGHTS])) }),
    text: (graph, files) => ({ embedding: buildTextTower(graph, new Safetensors(files[WEIGHTS])) }),
  },
  tables: {
    tokens: (files) =>
      buildTokenTable(new Safetensors(files[WEIGHTS]), 'text_model.embeddings.token_embedding.weight'),
    vocabulary(files) {
      try {
        return [buildTokenIndex(files[TOKENIZER].subarray(0))];
      } catch (cause) {
        throw new Error(`The ${TOKENIZER} beside it is cut short, or another model's`, { cause });
      }
    },
  },
  // A run is quantised as a whole, so in a batch an embedding would depend on the inputs beside it.
  batchSize: 1,
  // A text is tokenised when its turn comes, so that an urgent one does not wait for thousands of others.
  preprocess: async (input) => (typeof input === 'string' ? input : input.pixels(PICTURE_SIZE)),
  run: async ([input], runtime) => [await embed(input, runtime)],
  samples: [BLACK_PICTURE, 'a photo of a dog.'],
  gpuGraphs: {
    picture: async ({ picture }, runtime) => embed(await picture.pixels(PICTURE_SIZE), runtime),
    text: ({ text }, runtime) => embed(text, runtime),
  },
};

async function embed(input: Uint8Array | string, runtime: ModelRuntime): Promise<Float32Array> {
  const { embedding } = await (typeof input === 'string'
    ? runtime.run('text', { tokens: tokenTensor(input, runtime) })
    : runtime.run('picture', { pixels: patchTensor(input, SIDE, SIDE, PATCH) }));
  return meanDirection([embedding.data as Float32Array]);
}
