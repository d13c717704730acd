import { BLOCK, dot, interleave, multiply } from '../../math/vectors';
import type { BulkSearch } from './domain';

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
