import fc from 'fast-check';
import { expect, it } from 'vitest';
import { medoids } from '../../src/suggest/next';

const likenessOf = (points) =>
  points.map((a) => Float32Array.from(points, (b) => Math.exp(-Math.abs(a - b) / 10)));
const covered = (likeness, chosen) =>
  likeness.reduce((sum, row) => sum + Math.max(0, ...chosen.map((index) => row[index])), 0);

it('takes the middle of each cluster, the largest first, and passes over one that is stood for', async () => {
  const likeness = likenessOf([0, 1, 2, 100, 101, 102, 103, 104]);
  const indices = async (floors, count) =>
    (await medoids(likeness, Float32Array.from(floors), count)).map(({ index }) => index);
  expect(await indices([0, 0, 0, 0, 0, 0, 0, 0], 2)).toEqual([5, 1]);
  expect(await indices([0, 0, 0, 1, 1, 1, 1, 1], 1)).toEqual([1]);
});

it('gives as many distinct items as were asked for, whose gains fall and add up to what they cover', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.nat(60), { maxLength: 25 }), fc.nat(30), async (points, count) => {
      const likeness = likenessOf(points);
      const chosen = await medoids(likeness, new Float32Array(points.length), count);
      const [indices, gains] = [chosen.map(({ index }) => index), chosen.map(({ gain }) => gain)];
      expect(new Set(indices).size).toBe(Math.min(count, points.length));
      expect(gains).toEqual(gains.toSorted((a, b) => b - a));
      expect(gains.reduce((sum, gain) => sum + gain, 0)).toBeCloseTo(covered(likeness, indices), 3);
    }),
  ));
