import { statSync } from 'node:fs';
import { VectorCache } from '../src/collection/vector-cache';
import { chooseFeatures } from '../src/engine/presets';
import type { Preset } from '../src/protocol/engine';
import { stampOf } from '../src/scan/files';
import { openStore } from '../src/store/index';
import { accuracy } from '../src/suggest/tuning/metrics';
import { runPeer } from './peer';
import { STORE, type Trial } from './trial';

export type Baselines = Record<'neighbours' | 'ridge', { setting: string; accuracy: number }>;

/** Tuned nearest neighbours and a tuned ridge probe, on the vectors that the engine has cached for a trial. */
export async function vectorBaselines(trial: Trial, preset: Preset): Promise<Baselines> {
  const { pictures, captioned, heldOut } = trial;
  const vectors = await cachedVectors(trial, preset);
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
