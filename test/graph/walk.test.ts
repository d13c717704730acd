import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MixedMediaGraph } from '../../src/graph';
import { build, largestGap, massByName, names, schemas, values } from './examples';
import { exactSolve, powerIteration } from './reference-solvers';

const rankedTerms = (graph, walk) =>
  [...massByName(graph, walk)]
    .filter(([name]) => name.startsWith('terms/'))
    .sort((a, b) => b[1] - a[1])
    .map(([name]) => name.slice('terms/'.length));

test('forward push, power iteration and the exact solve agree', () => {
  const objects = fc.uniqueArray(fc.tuple(names, values), { minLength: 1, selector: ([name]) => name });
  const seeds = fc.array(fc.tuple(fc.nat(), fc.constantFrom(-2, -0.5, 0, 0.1, 1, 3)), { maxLength: 5 });
  const restarts = fc.constantFrom(0.1, 0.5, 0.8, 1);
  fc.assert(
    fc.property(schemas, objects, seeds, restarts, (schema, objects, picks, restart) => {
      const graph = build(schema, objects);
      const seeds = picks.map(([pick, weight]) => [pick % graph.size, weight]);
      const options = { restart, epsilon: 1e-13 };
      const exact = massByName(graph, exactSolve(graph, seeds, options));
      for (const walk of [graph.walk(seeds, options), powerIteration(graph, seeds, options)]) {
        expect(largestGap(massByName(graph, walk), exact)).toBeLessThan(1e-9);
      }
    }),
  );
});

test('a lone object keeps c of its seed, and one with a term shares it as 1 to 1 − c', () => {
  const graph = new MixedMediaGraph({ terms: { kind: 'tokens' } });
  const seeds = [graph.set('lone', {}), graph.set('a', { terms: ['sky'] })].map((node) => [node, 1]);
  const mass = massByName(graph, graph.walk(seeds));
  expect(mass.get('lone')).toBeCloseTo(0.8, 6);
  expect(mass.get('a')).toBeCloseTo(5 / 6, 6);
  expect(mass.get('terms/sky')).toBeCloseTo(1 / 6, 6);
});

test("as in the paper's Figure 1, an uncaptioned picture gets the terms of the one with like regions", () => {
  const regions = (...positions) => positions.map((position) => Float32Array.of(position));
  const graph = new MixedMediaGraph({
    terms: { kind: 'tokens' },
    regions: { kind: 'vectors', dimensions: 1, metric: 'euclidean', k: 1 },
  });
  graph.set('sunset', { terms: ['sea', 'sun', 'sky', 'waves'], regions: regions(1, 2, 3, 9) });
  graph.set('tiger', { terms: ['cat', 'forest', 'grass', 'tiger'], regions: regions(10, 20, 30, 40) });
  const query = graph.set('query', { regions: regions(11, 21, 31) });
  expect(graph.size).toBe(3 + 11 + 8);
  const terms = rankedTerms(graph, graph.walk([[query, 1]]));
  expect(terms.slice(0, 4).sort()).toEqual(['cat', 'forest', 'grass', 'tiger']);
});

test('a custom attribute carries the walk by its own similarity', () => {
  const graph = new MixedMediaGraph({
    terms: { kind: 'tokens' },
    taken: { kind: 'custom', k: 1, similarity: (a, b) => -Math.abs(a.getTime() - b.getTime()) },
  });
  graph.set('winter', { terms: ['snow'], taken: [new Date('2020-01-10')] });
  graph.set('summer', { terms: ['beach'], taken: [new Date('2020-07-10')] });
  const query = graph.set('query', { taken: [new Date('2020-07-12')] });
  expect(rankedTerms(graph, graph.walk([[query, 1]]))).toEqual(['beach', 'snow']);
});

test('a walk from a term that 100,000 objects share still reaches other terms', () => {
  const graph = new MixedMediaGraph({ terms: { kind: 'tokens' } });
  for (let i = 0; i < 100_000; i++) graph.set(`${i}`, { terms: ['sky', i % 3 ? 'sea' : 'sun', 'a', 'b'] });
  const { nodes } = graph.walk([[graph.tokenNode('terms', 'sky'), 1]]);
  expect(nodes.includes(graph.tokenNode('terms', 'sun'))).toBe(true);
}, 30_000);

test('a walk that could not finish is refused', () => {
  const graph = new MixedMediaGraph({});
  const node = graph.set('a', {});
  expect(() => graph.walk([[node, 1]], { restart: 0 })).toThrow('restart');
  expect(() => graph.walk([[node, 1]], { epsilon: 0 })).toThrow('epsilon');
  expect(() => graph.walk([[node, Infinity]])).toThrow('finite');
  expect(() => graph.walk([[node + 1, 1]])).toThrow('No node');
});

test('a walk without one attribute of an object is that of a graph that lacks it, and leaves no trace', () => {
  const graphWith = (own) => {
    const graph = new MixedMediaGraph({ terms: { kind: 'tokens' }, folder: { kind: 'tokens' } });
    graph.set('b', { terms: ['sea', 'sand'], folder: ['trip'] });
    graph.set('a', { terms: own, folder: ['trip'] });
    return graph;
  };
  const massOfSea = (graph) => {
    const { nodes, mass } = graph.walk([[graph.objectNode('a'), 1]], { epsilon: 1e-12 });
    return mass[nodes.indexOf(graph.tokenNode('terms', 'sea'))];
  };
  const graph = graphWith(['sea', 'gull']);
  const before = massOfSea(graph);
  expect(graph.without(graph.objectNode('a'), 'terms', () => massOfSea(graph))).toBeCloseTo(
    massOfSea(graphWith([])),
    9,
  );
  expect(massOfSea(graph)).toBe(before);
});
