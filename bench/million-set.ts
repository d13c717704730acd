/** A synthetic folder of empty pictures, with clustered vectors in shards of float16. */
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Float16Array } from '@petamoriken/float16';
import { simulationRandom } from './random';

const DIMENSIONS = 512;
const SHARD_ROWS = 100_000;
const DIRECTORY_FILES = 1000;
const CLUSTER_ITEMS = 200;
const CLUSTERS_A_FAMILY = 20;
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

/** A vector is its family's centre, its cluster's and noise, in equal parts. */
export function layOutMillion(folder: string, vectors: string, count: number): void {
  const random = simulationRandom();
  const centres = new Map<string, Float32Array>();
  function centreOf(keyword: string): Float32Array {
    const centre = centres.get(keyword) ?? new Float32Array(DIMENSIONS).map(() => random() - 0.5);
    centres.set(keyword, centre);
    return centre;
  }
  mkdirSync(vectors, { recursive: true });
  for (let first = 0; first < count; first += DIRECTORY_FILES) {
    const items = Array.from({ length: Math.min(DIRECTORY_FILES, count - first) }, (_, row) => first + row);
    const rows = new Float32Array(items.length * DIMENSIONS);
    mkdirSync(join(folder, String(first / DIRECTORY_FILES)), { recursive: true });
    for (const [row, item] of items.entries()) {
      const keywords = keywordsOf(item, count);
      const [own, family] = keywords.map(centreOf);
      for (let i = 0; i < DIMENSIONS; i++) rows[row * DIMENSIONS + i] = own[i] + family[i] + random() - 0.5;
      const path = join(folder, fileOf(item));
      writeFileSync(path, '');
      if (item % CAPTION_STEP === 0) writeFileSync(path.replace(/jpg$/, 'txt'), keywords.join(', '));
    }
    const shard = join(vectors, `img_emb_${Math.floor(first / SHARD_ROWS)}`);
    if (first % SHARD_ROWS === 0)
      writeFileSync(`${shard}.npy`, npyHeader(Math.min(SHARD_ROWS, count - first)));
    appendFileSync(`${shard}.npy`, new Uint8Array(new Float16Array(rows).buffer));
    appendFileSync(`${shard}.txt`, items.map((item) => `/scratch/images/${fileOf(item)}\n`).join(''));
  }
}
