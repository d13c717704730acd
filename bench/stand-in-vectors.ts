/** Spares the hours that both models would take on the large set, by caching blends of a real sample's vectors. */
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { encodeMeaning, type MeaningCode } from '../src/collection/meaning-table';
import { VectorCache } from '../src/collection/vector-cache';
import { openEngine } from '../src/engine/index';
import { contentOf } from '../src/engine/indexer/content-key';
import { findModel } from '../src/engine/model';
import { chooseFeatures } from '../src/engine/presets';
import { normalise, seededRandom } from '../src/math/index';
import { stampOf } from '../src/scan/files';
import { openStore } from '../src/store/index';
import { type LargeItem, type LargeSet, layOutLargeSet } from './large-set';
import { checkModels, fetchModels } from './trial';

const SAMPLE = 600;
/** The shares of the sampled picture with the most keywords in common, one for the source, and one for the crop. */
const SHARES = [0.8, 0.4, 0.3];
/** The length of the noise that is added, beside a vector's 1. */
const NOISE = 0.15;
const WRITTEN_AT_ONCE = 2000;

function blend(parts: Float32Array[], random: () => number): Float32Array {
  const spread = NOISE * Math.sqrt(12 / parts[0].length) * Math.hypot(...parts[0]);
  return parts[0].map(
    (first, at) =>
      SHARES[0] * first + SHARES[1] * parts[1][at] + SHARES[2] * parts[2][at] + spread * (random() - 0.5),
  );
}

/** For an item, the places in the sample of the pictures that it is blended from. */
function blender(sample: LargeItem[]): (item: LargeItem, random: () => number) => number[] {
  const known = new Map<number, number[]>();
  const keywordSets = sample.map(({ keywords }) => new Set(keywords));
  function ofSource({ source, keywords }: LargeItem): number[] {
    const random = seededRandom(source + 1);
    const scores = keywordSets.map((set) => keywords.filter((keyword) => set.has(keyword)).length + random());
    return [scores.indexOf(Math.max(...scores)), Math.floor(random() * sample.length)];
  }
  return (item, random) => {
    const places = known.get(item.source) ?? ofSource(item);
    known.set(item.source, places);
    return [...places, Math.floor(random() * sample.length)];
  };
}

/** Leaves the store as if the `default` preset had described every picture. Links and terms are still to do. */
export async function cacheStandIns(
  data: string,
  { folder, items }: LargeSet,
  directory: string,
): Promise<void> {
  const finished = join(directory, `${basename(folder)}.stand-ins`);
  if (items.length <= SAMPLE || existsSync(finished)) return;
  const sample = await layOutLargeSet(data, SAMPLE);
  await fetchModels();
  const engine = openEngine({ folder: sample.folder, store: directory });
  checkModels(await engine.settled().finally(() => engine.close()));

  const [{ config }, found] = [await chooseFeatures({ folder }), await findModel('siglip2-base')];
  if (found.state !== 'ready') throw new Error('The word model does not run.');
  const store = openStore(directory);
  const cache = new VectorCache(store, config);
  const meanings = store.cache.table<MeaningCode>(`${found.model.cacheKey} items`);
  const real = [];
  for (const { file } of sample.items) {
    const { content } = await contentOf(join(sample.folder, file));
    const [features, code] = [cache.get(content), meanings.get(content)];
    if (!features?.picture || !code) throw new Error(`The sample's ${file} was not described.`);
    real.push({ features, picture: features.picture, meaning: normalise(new Float32Array(code)) });
  }

  const partsOf = blender(sample.items);
  const writes: Promise<unknown>[] = [];
  for (const [number, item] of items.entries()) {
    const path = join(folder, item.file);
    const [{ content }, stamp] = [await contentOf(path), stampOf(statSync(path))];
    if (meanings.get(content)) writes.push(cache.put(path, stamp, content));
    else {
      const random = seededRandom(number + 1);
      const parts = partsOf(item, random).map((place) => real[place]);
      const [picture, meaning] = (['picture', 'meaning'] as const).map((name) =>
        blend(
          parts.map((part) => part[name]),
          random,
        ),
      );
      writes.push(
        cache.put(path, stamp, content, { ...parts[0].features, picture }),
        meanings.put(content, encodeMeaning(meaning)),
      );
    }
    if (writes.length >= WRITTEN_AT_ONCE) await Promise.all(writes.splice(0));
  }
  await Promise.all(writes);
  await store.close();
  writeFileSync(finished, '');
}
