import type { DecodablePicture, Features } from '../../features/kinds';
import { BLACK_PICTURE } from '../network/patches';
import type { ModelEntry, ModelRuntime } from '../registry';
import { poolTokens } from './features';
import { buildDinov2 } from './graph';
import { type Patches, readPatches, tensorsOf } from './grid';

const WEIGHTS = 'model.safetensors';

export const dinov2Small: ModelEntry<DecodablePicture, Patches, Features> = {
  title: 'picture model',
  repository: 'facebook/dinov2-small',
  commit: 'ed25f3a31f01632728cabb09d1542f84ab7b0056',
  files: [
    {
      name: WEIGHTS,
      bytes: 88_249_960,
      sha256: 'ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1',
    },
  ],
  folders: ['.', 'dinov2-small'],
  cacheKey: 'model 3',
  precision: 'int8',
  graphs: { encoder: (graph, files) => ({ tokens: buildDinov2(graph, files[WEIGHTS]) }) },
  // A run is quantised as a whole, so in a batch a picture's vector would depend on the pictures beside it.
  batchSize: 1,
  preprocess: (picture) => readPatches(picture),
  run: async ([patches], runtime) => [await embed(patches, runtime)],
  samples: [BLACK_PICTURE],
  gpuGraphs: {
    encoder: async ({ picture }, runtime) => (await embed(await readPatches(picture), runtime)).picture,
  },
};

async function embed(patches: Patches, runtime: ModelRuntime) {
  const { tokens } = await runtime.run('encoder', tensorsOf(patches));
  return poolTokens(tokens.data as Float32Array, patches.grid);
}
