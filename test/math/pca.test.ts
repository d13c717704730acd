import fc from 'fast-check';
import { expect, it } from 'vitest';
import { dot, leadingAxes, products } from '../../src/math/index';

const vectors = (length) =>
  fc.array(
    fc
      .array(fc.integer({ min: -9, max: 9 }), { minLength: length, maxLength: length })
      .map((numbers) => Float32Array.from(numbers)),
    { minLength: 1 },
  );

it('multiplies every row with every column', () => {
  fc.assert(
    fc.property(vectors(5), vectors(5), (rows, columns) => {
      const plain = (others) => rows.map((row) => Float32Array.from(others, (other) => dot(row, other)));
      expect(products(rows, columns)).toEqual(plain(columns));
      expect(products(rows)).toEqual(plain(rows));
    }),
  );
});

it('finds orthonormal axes, widest first, that keep all the variance of a few vectors', () => {
  fc.assert(
    fc.property(vectors(6), (rows) => {
      const found = leadingAxes(rows, 12);
      const cosines = products(found.map(({ axis }) => axis));
      for (const [i, row] of cosines.entries())
        for (const [j, cosine] of row.entries()) expect(cosine).toBeCloseTo(Number(i === j), 2);
      const variances = found.map(({ variance }) => variance);
      expect(variances).toEqual(variances.toSorted((a, b) => b - a));
      const total = rows.reduce((sum, row) => sum + dot(row, row), 0) / rows.length;
      expect(variances.reduce((sum, variance) => sum + variance, 0) / (total || 1)).toBeCloseTo(
        total ? 1 : 0,
        2,
      );
    }),
  );
});
