import { statSync } from 'node:fs';
import { VectorCache } from '../src/collection/vector-cache';
import { chooseFeatures, PRESETS } from '../src/engine/presets';
import { addScaled, normalise, products } from '../src/math/index';
import type { Preset } from '../src/protocol/engine';
import { stampOf } from '../src/scan/files';
import { openStore } from '../src/store/index';
import { promptFor } from '../src/suggest/new-words/index';
import { concatenated } from '../src/suggest/ranking/embeddings';
import { accuracy } from '../src/suggest/tuning/metrics';
import { cachedMeanings } from './cached-meanings';
import { runPeer } from './peer';
import { STORE, type Trial } from './trial';

export type Baselines = Record<'neighbours' | 'ridge', { setting: string; accuracy: number }>;

/** The accuracy of the word model alone, given all the set's words and ranking them by their cosines. */
export async function zeroShotAccuracy({ folder, pictures, heldOut }: Trial): Promise<number> {
  const terms = [...new Set(pictures.flatMap(({ keywords }) => keywords))];
  const meanings = await cachedMeanings(
    folder,
    heldOut.map(({ file }) => file),
    terms.map(promptFor),
  );
  return accuracy(
    products(meanings.pictures, meanings.words).map((cosines, row) => ({
      truth: heldOut[row].keywords,
      ranked: [...terms.keys()].sort((a, b) => cosines[b] - cosines[a]).map((at) => terms[at]),
    })),
  );
}

/**
 * Tuned nearest neighbours and a tuned ridge probe, on the vectors that the engine has cached for a trial. Where
 * the preset has two models, those of both stand side by side, each centred and of length 1.
 */
export async function vectorBaselines(trial: Trial, preset: Preset): Promise<Baselines> {
  const { pictures, captioned, heldOut } = trial;
  let vectors = await cachedVectors(trial, preset);
  if (PRESETS[preset].meaningModel) {
    const files = pictures.map(({ file }) => file);
    const meanings = centred((await cachedMeanings(trial.folder, files, [])).pictures);
    vectors = centred(vectors).map((looks, row) => concatenated([looks, meanings[row]], [1, 1]));
  }
  const rows = new Map(pictures.map((picture, row) => [picture, row]));
  const problem = {
    dimensions: vectors[0].length,
    captioned: captioned.map((picture) => rows.get(picture)),
    keywords: captioned.map(({ keywords }) => keywords),
    scored: heldOut.map((picture) => rows.get(picture)),
    top: Math.max(...heldOut.map(({ keywords }) => keywords.length)),
  };
  const input = Buffer.concat([
    Buffer.from(`${JSON.stringify(problem)}\n`),
    ...vectors.map(({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength)),
  ]);
  const answer = runPeer<Record<keyof Baselines, { setting: string; ranked: string[][] }>>(
    'vector_baselines.py',
    input,
  );
  const score = ({ setting, ranked }: typeof answer.ridge) => ({
    setting,
    accuracy: accuracy(heldOut.map(({ keywords }, index) => ({ truth: keywords, ranked: ranked[index] }))),
  });
  return { neighbours: score(answer.neighbours), ridge: score(answer.ridge) };
}

function centred(vectors: Float32Array[]): Float32Array[] {
  const mean = new Float32Array(vectors[0].length);
  for (const vector of vectors) addScaled(mean, vector, 1 / vectors.length);
  return vectors.map((vector) => normalise(vector.map((value, i) => value - mean[i])));
}

async function cachedVectors({ folder, pictures }: Trial, preset: Preset): Promise<Float32Array[]> {
  const { config } = await chooseFeatures({ folder, preset });
  const store = openStore(STORE);
  try {
    const cache = new VectorCache(store, config);
    return pictures.map(({ file }) => {
      const path = `${folder}/${file}`;
      const content = cache.contentOf(path, stampOf(statSync(path)));
      const vector = content && cache.get(content)?.picture;
      if (!vector) throw new Error(`The ${preset} preset has no whole-picture vector for ${file}.`);
      return vector;
    });
  } finally {
    await store.close();
  }
}
