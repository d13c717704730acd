import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dot, TopK } from '../../src/math/index';
import { build, deferred, nameOf } from './examples';

const similarities = {
  dot: (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0),
  euclidean: (a, b) => a.reduce((sum, x, i) => sum - (x - b[i]) ** 2, 0),
};

test.each([
  ['dot', 7],
  ['euclidean', 3],
  ['euclidean', 30],
  ['euclidean', 130],
])('the links by %s in %i dimensions are those of sorting every pair', (metric, dimensions) => {
  const numbers = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: dimensions, maxLength: dimensions });
  const distinct = fc.sample(numbers, 300).map((vector) => Float32Array.from(vector));
  const vectors = [...distinct, ...distinct.slice(0, 100)];
  const names = Array.from({ length: 200 }, (_, i) => `${1000 + i}`);
  const objects = names.map((name, i) => [name, { regions: vectors.slice(2 * i, 2 * i + 2) }]);
  const graph = build({ regions: { kind: 'vectors', dimensions, metric, k: 4 } }, objects.reverse());

  const expected = vectors.flatMap((vector, i) =>
    vectors
      .map((other, j) => [j, similarities[metric](vector, other)])
      .filter(([j]) => j >> 1 !== i >> 1)
      .sort((a, b) => b[1] - a[1])
      .slice(0, 4)
      .map(([j]) => j),
  );
  expect([...graph.exportLinks('regions', names).neighbours]).toEqual(expected);
});

test('nearest sees pending values, skips refused owners and breaks ties by name', () => {
  const objects = Object.entries({ d: 2, c: 2, b: 1, a: 3 }).map(([name, x]) => [
    name,
    { picture: [Float32Array.of(x)] },
  ]);
  const graph = deferred({ picture: { kind: 'vectors', dimensions: 1, metric: 'dot', k: 1 } }, objects);
  const found = graph.nearest('picture', Float32Array.of(2), 10, (owner) => graph.label(owner) !== 'a');
  expect([...found.nodes].map((node) => nameOf(graph, node))).toEqual([
    'picture/c/0',
    'picture/d/0',
    'picture/b/0',
  ]);
  expect([...found.similarities]).toEqual([4, 4, 2]);
  expect(graph.similarity(found.nodes[0], found.nodes[1])).toBe(4);
});

test('the top k are the start of a stable sort', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(9), { maxLength: 60, size: 'max' }), fc.nat(20), (scores, k) => {
      const top = new TopK(k);
      for (const [id, score] of [...scores.entries()].reverse()) top.offer(id, score);
      const sorted = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
      expect([...top.take().ids]).toEqual(sorted.slice(0, k));
    }),
  );
});

test('the dot product holds for any length and offset', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(99), { maxLength: 50, size: 'max' }), fc.nat(9), (numbers, offset) => {
      const b = Float32Array.from(numbers);
      const a = b.slice(offset).reverse();
      expect(dot(a, b, offset)).toBe(similarities.dot(a, b.subarray(offset)));
    }),
  );
});
