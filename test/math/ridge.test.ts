import fc from 'fast-check';
import { Matrix, solve } from 'ml-matrix';
import { expect, it } from 'vitest';
import { kernelOf, normalise, products, ridgeSolver } from '../../src/math/index';

it('gives the weights of an exact solve, also for copies of one picture', () => {
  const vector = fc.array(fc.integer({ min: -1, max: 2 }), { minLength: 3, maxLength: 3 });
  const settings = fc.record({ sharpness: fc.constantFrom(1, 4), ridge: fc.constantFrom(0.05, 0.6) });
  fc.assert(
    fc.property(fc.array(vector, { minLength: 1, maxLength: 60, size: 'max' }), settings, (rows, kernel) => {
      const cosines = products(rows.map((row) => normalise(Float32Array.from(row))));
      const system = cosines.map((row, i) =>
        Array.from(row, (cosine, j) => (i === j ? 1 + kernel.ridge : kernelOf(kernel, cosine))),
      );
      const target = Array.from(cosines[0], (cosine) => kernelOf(kernel, cosine));
      const exact = solve(new Matrix(system), Matrix.columnVector(target)).to1DArray();
      expect([...ridgeSolver(cosines, kernel)(target)]).toEqual(
        exact.map((weight) => expect.closeTo(weight, 3)),
      );
    }),
  );
});
