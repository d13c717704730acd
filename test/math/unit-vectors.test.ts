import { expect, test } from 'vitest';
import { cosinesAmong, dot, normalise, seededRandom, UnitVectors } from '../../src/math/index';

/** Random directions, and the extremes: a copy, an opposite and zeros. */
function directions(count: number, dimensions: number): Float32Array[] {
  const random = seededRandom(count);
  const vectors = Array.from({ length: count }, () =>
    normalise(Float32Array.from({ length: dimensions }, () => random() - 0.5)),
  );
  return [...vectors, vectors[0], vectors[0].map((value) => -value), new Float32Array(dimensions)];
}

const SHAPES = [
  [1, 1],
  [3, 7],
  [4, 256],
  [20, 768],
];

test.each(SHAPES)('packs %i vectors of %i numbers, and gives their plain cosines', (count, dimensions) => {
  const vectors = directions(count, dimensions);
  const packed = new UnitVectors(vectors);
  const all = packed.cosinesWithEach(vectors);
  const among = cosinesAmong(vectors);
  for (const [row, query] of vectors.entries()) {
    expect(packed.cosinesWith(query)).toEqual(all[row]);
    expect(among[row]).toEqual(all[row].subarray(0, row));
    for (const [column, vector] of vectors.entries())
      expect(all[row][column]).toBeCloseTo(dot(query, vector), 3);
  }
});
