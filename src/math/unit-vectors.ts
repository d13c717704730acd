import { BLOCK, multiply } from './vectors';

/** A vector is rounded to whole numbers at this length, so the product of two stays below half of `LANE`. */
const LENGTH = 8000;
/** A double holds two such products exactly, one of them times this. */
const LANE = 2 ** 27;
const PER_BLOCK = 2 * BLOCK;

/** Adds a vector, as whole numbers times `scale`, to one of a block's interleaved columns. */
function addRounded(block: Float64Array, column: number, vector: Float32Array, scale: number): void {
  for (let i = 0, at = column; i < vector.length; i++, at += BLOCK)
    block[at] += scale * Math.floor(LENGTH * vector[i] + 0.5);
}

/** Takes apart the two products in a sum of the given block and column. */
function unpack(sum: number, block: number, column: number, cosines: Float32Array): void {
  const at = PER_BLOCK * block + column;
  const high = Math.floor(sum / LANE + 0.5);
  if (at < cosines.length) cosines[at] = (sum - high * LANE) / (LENGTH * LENGTH);
  if (at + BLOCK < cosines.length) cosines[at + BLOCK] = high / (LENGTH * LENGTH);
}

/**
 * Vectors no longer than 1, packed so that one multiplication serves two of them. JavaScript has no SIMD, and this
 * halves the time of their cosines. Those are typically off by 0.00005, and do not depend on the vectors' order.
 */
export class UnitVectors {
  count = 0;
  private readonly blocks: Float64Array[] = [];

  constructor(vectors: Float32Array[] = []) {
    for (const vector of vectors) this.add(vector);
  }

  add(vector: Float32Array): void {
    const place = this.count++ % PER_BLOCK;
    if (place === 0) this.blocks.push(new Float64Array(BLOCK * vector.length));
    addRounded(this.blocks[this.blocks.length - 1], place % BLOCK, vector, place < BLOCK ? 1 : LANE);
  }

  /** The cosine of each with a vector that is no longer than 1. */
  cosinesWith(query: Float32Array): Float32Array {
    const cosines = new Float32Array(this.count);
    const rounded = new Float64Array(BLOCK * query.length);
    addRounded(rounded, 0, query, 1);
    for (let index = 0; index < this.blocks.length; index++) {
      const block = this.blocks[index];
      let [s0, s1, s2] = [0, 0, 0];
      for (let i = 0; i < block.length; i += BLOCK) {
        const factor = rounded[i];
        s0 += factor * block[i];
        s1 += factor * block[i + 1];
        s2 += factor * block[i + 2];
      }
      unpack(s0, index, 0, cosines);
      unpack(s1, index, 1, cosines);
      unpack(s2, index, 2, cosines);
    }
    return cosines;
  }

  /** The same for many, in half the time each. `countFor` says with how many of the vectors a query is compared. */
  cosinesWithEach(queries: Float32Array[], countFor = (_query: number) => this.count): Float32Array[] {
    const cosines = queries.map((_, query) => new Float32Array(countFor(query)));
    const rounded = new Float64Array(this.blocks[0]?.length ?? 0);
    const sums = new Float64Array(BLOCK * BLOCK);
    for (let first = 0; first < queries.length; first += BLOCK) {
      const rows = cosines.slice(first, first + BLOCK);
      rounded.fill(0);
      for (let row = 0; row < rows.length; row++) addRounded(rounded, row, queries[first + row], 1);
      const count = Math.max(...rows.map(({ length }) => length));
      for (let index = 0; PER_BLOCK * index < count; index++) {
        multiply(rounded, this.blocks[index], sums);
        for (let row = 0; row < rows.length; row++)
          for (let column = 0; column < BLOCK; column++)
            unpack(sums[BLOCK * row + column], index, column, rows[row]);
      }
    }
    return cosines;
  }
}

/** The cosines of each unit vector with those before it. */
export const cosinesAmong = (vectors: Float32Array[]): Float32Array[] =>
  new UnitVectors(vectors).cosinesWithEach(vectors, (before) => before);
