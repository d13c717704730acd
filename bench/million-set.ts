/** A synthetic folder of empty pictures, with clustered vectors in shards of float16. */
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Float16Array } from '@petamoriken/float16';
import { memoised } from '../src/captions/grouping';
import { simulationRandom } from './random';

const DIMENSIONS = 512;
const SHARD_ROWS = 100_000;
const DIRECTORY_FILES = 1000;
const CLUSTER_ITEMS = 200;
const CLUSTERS_A_FAMILY = 20;
const NOISE_POOL = 2 ** 22;
/** One item in so many has a caption. */
export const CAPTION_STEP = 10;

export const fileOf = (item: number) =>
  `${Math.floor(item / DIRECTORY_FILES)}/${String(item).padStart(9, '0')}.jpg`;

/** Each run of `CAPTION_STEP` items is of one cluster, and clusters recur all through the folder. */
const clusterOf = (item: number, count: number) =>
  Math.floor(item / CAPTION_STEP) % Math.ceil(count / CLUSTER_ITEMS);

export function keywordsOf(item: number, count: number): string[] {
  const cluster = clusterOf(item, count);
  return [`kind${cluster}`, `family${Math.floor(cluster / CLUSTERS_A_FAMILY)}`];
}

function npyHeader(rows: number): Buffer {
  const text = `{'descr': '<f2', 'fortran_order': False, 'shape': (${rows}, ${DIMENSIONS}), }`;
  return Buffer.from(`\x93NUMPY\x01\x00\x76\x00${text.padEnd(117)}\n`, 'latin1');
}

/** Each call gives the next of a run of unrelated vectors. They overlap in one pool, since drawing is slow. */
export function noiseSource(dimensions: number): () => Float32Array {
  const random = simulationRandom();
  const pool = new Float32Array(NOISE_POOL + dimensions).map(() => random() - 0.5);
  return () => {
    const start = Math.floor(random() * NOISE_POOL);
    return pool.subarray(start, start + dimensions);
  };
}

/** An item's vector is its family's centre, its cluster's and noise, in equal parts. */
export function vectorSource(count: number, dimensions: number): (item: number) => Float32Array {
  const nextNoise = noiseSource(dimensions);
  const centreOf = memoised((_keyword: string) => nextNoise());
  return (item) => {
    const [own, family] = keywordsOf(item, count).map((keyword) => centreOf(keyword));
    const vector = nextNoise().slice();
    for (let i = 0; i < dimensions; i++) vector[i] += own[i] + family[i];
    return vector;
  };
}

export function layOutPictures(folder: string, count: number): void {
  for (let item = 0; item < count; item++) {
    const path = join(folder, fileOf(item));
    if (item % DIRECTORY_FILES === 0) mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, '');
    if (item % CAPTION_STEP === 0)
      writeFileSync(path.replace(/jpg$/, 'txt'), keywordsOf(item, count).join(', '));
  }
}

export function writeNpyShards(vectors: string, count: number): void {
  const vectorOf = vectorSource(count, DIMENSIONS);
  mkdirSync(vectors, { recursive: true });
  for (let first = 0; first < count; first += DIRECTORY_FILES) {
    const items = Array.from({ length: Math.min(DIRECTORY_FILES, count - first) }, (_, row) => first + row);
    const rows = new Float32Array(items.length * DIMENSIONS);
    for (const [row, item] of items.entries()) rows.set(vectorOf(item), row * DIMENSIONS);
    const shard = join(vectors, `img_emb_${Math.floor(first / SHARD_ROWS)}`);
    if (first % SHARD_ROWS === 0)
      writeFileSync(`${shard}.npy`, npyHeader(Math.min(SHARD_ROWS, count - first)));
    appendFileSync(`${shard}.npy`, new Uint8Array(new Float16Array(rows).buffer));
    appendFileSync(`${shard}.txt`, items.map((item) => `/scratch/images/${fileOf(item)}\n`).join(''));
  }
}
