import type { BulkSearch } from './domain';
import { dot } from './kernels';

/** Vectors are multiplied three by three: nine sums and their operands fit x64's sixteen registers. */
const BLOCK = 3;
/** Blocks that stay in the processor's cache while all others pass by. */
const TILE = 16;
/** Covers rounding to 32 bits, relative to the largest possible product. */
const SLACK = 1e-6;

/** Multiplies every pair once. */
export function dotSearch(vectorAt: (slot: number) => Float32Array, dimensions: number): BulkSearch {
  return {
    breakEven: 0.2,
    run(slots, floors, propose) {
      const vectors = slots.map(vectorAt);
      const slack = SLACK * vectors.reduce((most, vector) => Math.max(most, dot(vector, vector)), 0);
      const blocks = interleave(vectors, dimensions);
      const products = new Float64Array(BLOCK * BLOCK);

      function compare(first: number, second: number): void {
        multiply(blocks[first], blocks[second], products);
        for (let at = 0; at < products.length; at++) {
          const i = first * BLOCK + Math.floor(at / BLOCK);
          const j = second * BLOCK + (at % BLOCK);
          if (i >= j || j >= slots.length) continue;
          if (products[at] + slack >= floors[slots[i]]) propose(slots[i], slots[j]);
          if (products[at] + slack >= floors[slots[j]]) propose(slots[j], slots[i]);
        }
      }

      for (let tile = 0; tile < blocks.length; tile += TILE) {
        for (let second = tile; second < blocks.length; second++) {
          for (let first = tile; first < tile + TILE && first <= second; first++) compare(first, second);
        }
      }
    },
  };
}

function interleave(vectors: Float32Array[], dimensions: number): Float64Array[] {
  const blocks: Float64Array[] = [];
  vectors.forEach((vector, index) => {
    if (index % BLOCK === 0) blocks.push(new Float64Array(BLOCK * dimensions));
    const block = blocks[blocks.length - 1];
    for (let d = 0; d < dimensions; d++) block[d * BLOCK + (index % BLOCK)] = vector[d];
  });
  return blocks;
}

function multiply(a: Float64Array, b: Float64Array, products: Float64Array): void {
  let [s00, s01, s02, s10, s11, s12, s20, s21, s22] = [0, 0, 0, 0, 0, 0, 0, 0, 0];
  for (let i = 0; i < a.length; i += BLOCK) {
    const b0 = b[i];
    const b1 = b[i + 1];
    const b2 = b[i + 2];
    const a0 = a[i];
    s00 += a0 * b0;
    s01 += a0 * b1;
    s02 += a0 * b2;
    const a1 = a[i + 1];
    s10 += a1 * b0;
    s11 += a1 * b1;
    s12 += a1 * b2;
    const a2 = a[i + 2];
    s20 += a2 * b0;
    s21 += a2 * b1;
    s22 += a2 * b2;
  }
  products[0] = s00;
  products[1] = s01;
  products[2] = s02;
  products[3] = s10;
  products[4] = s11;
  products[5] = s12;
  products[6] = s20;
  products[7] = s21;
  products[8] = s22;
}
