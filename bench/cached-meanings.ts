import { statSync } from 'node:fs';
import type { MeaningCode } from '../src/collection/meaning-table';
import { VectorCache } from '../src/collection/vector-cache';
import { chooseFeatures } from '../src/engine/presets';
import { normalise } from '../src/math/index';
import { entryOf } from '../src/models/registry';
import { stampOf } from '../src/scan/files';
import { openStore } from '../src/store/index';
import { STORE } from './trial';

/** The meanings that the engine has cached for some pictures, and for the prompts of some words. */
export async function cachedMeanings(folder: string, files: string[], prompts: string[]) {
  const { config } = await chooseFeatures({ folder, preset: 'default' });
  const store = openStore(STORE);
  const read = (kind: string, key = '') => {
    const code = store.cache.table<MeaningCode>(`${entryOf('siglip2-base').cacheKey} ${kind}`).get(key);
    if (!code) throw new Error(`The engine has cached no meaning for "${key}" among its ${kind}.`);
    return normalise(new Float32Array(code));
  };
  try {
    const cache = new VectorCache(store, config);
    const paths = files.map((file) => `${folder}/${file}`);
    return {
      pictures: paths.map((path) => read('items', cache.contentOf(path, stampOf(statSync(path))))),
      words: prompts.map((prompt) => read('prompts', prompt)),
    };
  } finally {
    await store.close();
  }
}
