import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { Matrix } from 'ml-matrix';
import writeFileAtomic from 'write-file-atomic';
import { dimensionsOf } from '../src/collection/feature-config';
import { PRESETS } from '../src/engine/presets';
import { FEATURE_VERSIONS } from '../src/features/kinds';
import { describePicture } from '../src/features/picture/index';
import { MixedMediaGraph } from '../src/graph';
import type { CorelPicture } from './corel5k-data';

const version = FEATURE_VERSIONS.paper;
const dimensions = dimensionsOf(PRESETS.paper.featureConfig, 'looks');

/** The paper's graph, with k = 3 and only the training pictures' keywords. Its links are left pending. */
export async function paperGraph(pictures: CorelPicture[]): Promise<MixedMediaGraph> {
  const regions = await cachedRegions(pictures);
  const all = new Matrix(regions.flat());
  const means = all.mean('column');
  const deviations = all.standardDeviation('column');
  const standardise = (region: number[]) =>
    Float32Array.from(region, (value, d) => (value - means[d]) / (deviations[d] || 1));

  const graph: MixedMediaGraph = new MixedMediaGraph({
    terms: { kind: 'tokens' },
    regions: { kind: 'vectors', dimensions, metric: 'euclidean', k: 3 },
  });
  pictures.forEach(({ file, split, keywords }, index) => {
    const terms = split === 'train' ? keywords : [];
    graph.set(file, { terms, regions: regions[index].map(standardise) }, { defer: true });
  });
  return graph;
}

async function cachedRegions(pictures: CorelPicture[]): Promise<number[][][]> {
  const sources = JSON.stringify([version, pictures.map(({ path }) => [path, statSync(path).mtimeMs])]);
  const cache = join(tmpdir(), `captionwalk-regions-${createHash('sha256').update(sources).digest('hex')}`);
  if (existsSync(cache)) return deserialize(readFileSync(cache));

  const described: number[][][] = [];
  for (const { path } of pictures) {
    const { regions = [] } = await describePicture(readFileSync(path), { regional: true });
    described.push(Matrix.from1DArray(regions.length / dimensions, dimensions, regions).to2DArray());
  }
  await writeFileAtomic(cache, serialize(described));
  return described;
}
