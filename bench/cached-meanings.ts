import { statSync } from 'node:fs';
import type { MeaningCode } from '../src/collection/meaning-table';
import { VectorCache } from '../src/collection/vector-cache';
import { findModel } from '../src/engine/model';
import { chooseFeatures } from '../src/engine/presets';
import { normalise } from '../src/math/index';
import { InferenceService } from '../src/models/inference';
import { stampOf } from '../src/scan/files';
import { openStore } from '../src/store/index';
import { STORE } from './trial';

/** The meanings that the engine has cached for some pictures, and those of some prompts, which are made here. */
export async function cachedMeanings(folder: string, files: string[], prompts: string[]) {
  const found = await findModel('siglip2-base');
  if (found.state !== 'ready') throw new Error('The word model does not run.');
  const inference = new InferenceService();
  const words: Float32Array[] = [];
  for (const prompt of prompts) words.push(await inference.infer(found.model, prompt));

  const { config } = await chooseFeatures({ folder, preset: 'default' });
  const store = openStore(STORE);
  try {
    const cache = new VectorCache(store, config);
    const codes = store.cache.table<MeaningCode>(`${found.model.cacheKey} items`);
    const pictures = files.map((file) => {
      const path = `${folder}/${file}`;
      const content = cache.contentOf(path, stampOf(statSync(path)));
      const code = content && codes.get(content);
      if (!code) throw new Error(`The engine has cached no meaning for ${file}.`);
      return normalise(new Float32Array(code));
    });
    return { pictures, words };
  } finally {
    await store.close();
  }
}
