/** Synthetic shards as `embed` writes them, and what importing them costs. */
import { hash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { groupBy } from '../src/captions/grouping';
import { cacheKeysOf } from '../src/collection/feature-config';
import { encodeMeaning } from '../src/collection/meaning-table';
import { findModel } from '../src/engine/model';
import { chooseFeatures } from '../src/engine/presets';
import { importShards } from '../src/engine/shards/import-shards';
import { SHARD_FORMAT } from '../src/engine/shards/shard-file';
import { ShardWriter } from '../src/engine/shards/shard-writer';
import { shardOf } from '../src/engine/shards/share';
import { normalise } from '../src/math/index';
import { printTable } from './markdown';
import { fileOf, noiseSource, vectorSource } from './million-set';
import { fetchModels } from './trial';

/** The sizes of what the two models give for one picture. */
const SIZES = { vector: 768, regions: 6, region: 384 };
const SHARDS = 100;
/** Takes a synthetic vector's numbers, which stay within 1.5, to bytes. `encodeMeaning` would add a minute. */
const CODE_SCALE = 127 / 1.5;

/** Gives the features that the shards are for. */
export async function writeEmbeddedShards(
  { folder, vectors }: { folder: string; vectors: string },
  count: number,
  stampOf: (file: string) => string,
) {
  await fetchModels();
  const [{ config }, found] = [
    await chooseFeatures({ folder, vectors: false }),
    await findModel('siglip2-base'),
  ];
  if (found.state !== 'ready') throw new Error('The word model does not run.');
  const models = { preset: 'default', keys: cacheKeysOf(config), meaningKey: found.model.cacheKey };
  const vectorOf = vectorSource(count, SIZES.vector);
  const regions = encodeMeaning(noiseSource(SIZES.regions * SIZES.region)());
  const boxes = new Float32Array(4 * SIZES.regions).fill(0.5);
  const shares = groupBy(Array(count).keys(), (item) => shardOf(fileOf(item), SHARDS));
  for (let shard = 0; shard < SHARDS; shard++) {
    const header = { ...models, format: SHARD_FORMAT, shard, shards: SHARDS, examples: [] };
    const writer = new ShardWriter(vectors, header);
    for (const item of shares.get(shard) ?? []) {
      const [file, vector] = [fileOf(item), vectorOf(item)];
      writer.add({
        file,
        stamp: stampOf(file),
        content: hash('sha256', file, 'base64url').slice(0, 22),
        description: { picture: normalise(vector), regions, boxes },
        meaning: new Int8Array(vector.map((value) => value * CODE_SCALE)),
      });
    }
    writer.finish();
  }
  return config;
}

async function importOf(count: number) {
  const root = mkdtempSync(join(tmpdir(), 'captionwalk-million-'));
  const options = {
    folder: root,
    vectors: join(root, 'vectors'),
    store: join(root, 'store'),
  };
  try {
    const config = await writeEmbeddedShards(options, count, () => `250000 ${Date.now()} ${Date.now()}`);
    const [start, usage] = [performance.now(), process.cpuUsage()];
    await importShards(options, config);
    const { user, system } = process.cpuUsage(usage);
    return { count, processor: (user + system) / 1e6, seconds: (performance.now() - start) / 1000 };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/** The import alone, into an empty store, for a hundredth, a tenth and all of `count`. It needs no pictures. */
export async function shardImport({ count }: { count: number }): Promise<void> {
  const rows: (Awaited<ReturnType<typeof importOf>> & { growth?: number })[] = [];
  for (const share of [100, 10, 1]) {
    const row = await importOf(Math.ceil(count / share));
    rows.push({
      ...row,
      growth: rows.length > 0 ? row.processor / rows[rows.length - 1].processor : undefined,
    });
  }
  printTable<(typeof rows)[number]>(
    `Importing ${SHARDS} shards`,
    [
      { heading: 'Items', cell: (row) => row.count.toLocaleString('en'), align: 'right' },
      { heading: 'Seconds', cell: (row) => row.seconds.toFixed(1), align: 'right' },
      { heading: 'Of processor', cell: (row) => row.processor.toFixed(2), align: 'right' },
      {
        heading: 'Times the row above (target: 12 at most)',
        cell: (row) => row.growth?.toFixed(1) ?? '',
        align: 'right',
      },
    ],
    rows,
  );
}
