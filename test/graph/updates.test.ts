import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MixedMediaGraph } from '../../src/graph';
import { build, deferred, largestGap, linksOf, massByName, names, schemas, values } from './examples';

const step = fc.record({
  action: fc.constantFrom('set', 'set', 'set', 'set', 'delete', 'link', 'linkObject', 'transfer'),
  name: names,
  values,
  defer: fc.boolean(),
  limit: fc.constantFrom(0, 1, 3, undefined),
});

/** Imports links that were computed before the object `late` arrived. */
function transfer(schema, objects, late) {
  const early = new Map([...objects].filter(([name]) => name !== late));
  const source = deferred(schema, early);
  const graph = deferred(schema, [...objects].reverse());
  for (const attribute of ['regions', 'picture', 'year']) {
    graph.importLinks(attribute, [...early.keys()], source.exportLinks(attribute, [...early.keys()]));
  }
  if (!objects.has(late)) expect(graph.pending).toBe(0);
  return graph;
}

test('any sequence of changes gives the links and walks of a rebuild', () => {
  const property = fc.property(schemas, fc.array(step, { maxLength: 50, size: 'max' }), (schema, steps) => {
    let graph = new MixedMediaGraph(schema);
    const objects = new Map();
    for (const { action, name, values, defer, limit } of steps) {
      const { pending } = graph;
      if (action === 'set') {
        graph.set(name, values, { defer });
        objects.set(name, { ...objects.get(name), ...values });
      } else if (action === 'delete') {
        graph.delete(name, { defer });
        objects.delete(name);
      } else if (action === 'link') {
        graph.link(limit);
        expect(graph.pending).toBe(Math.max(0, pending - (limit ?? pending)));
      } else if (action === 'transfer') graph = transfer(schema, objects, name);
      else if (objects.has(name)) graph.linkObject(graph.objectNode(name));
      if (!defer && action !== 'transfer') expect(graph.pending).toBeLessThanOrEqual(pending);
    }
    graph.link(graph.pending);

    const rebuilt = build(schema, objects);
    expect(linksOf(graph)).toEqual(linksOf(rebuilt));
    expect(graph.holders('terms')).toBe([...objects.values()].filter(({ terms }) => terms?.length).length);
    expect([...graph.tokens('terms')].length).toBe([...rebuilt.tokens('terms')].length);
    for (const name of objects.keys()) {
      const walk = (g) => massByName(g, g.walk([[g.objectNode(name), 1]], { epsilon: 1e-13 }));
      expect(largestGap(walk(graph), walk(rebuilt))).toBeLessThan(1e-9);
    }
  });
  fc.assert(property, { numRuns: 300 });
});

test('a token that many objects share keeps count as they come and go, and ids are reused', () => {
  const graph = new MixedMediaGraph({ terms: { kind: 'tokens', weight: 0.5 } });
  for (let round = 0; round < 3; round++) {
    for (let i = 0; i < 500; i++) graph.set(`${i}`, { terms: ['sky', `own ${i}`, 'sky'] });
    for (let i = 0; i < 500; i += 2) graph.delete(`${(i * 7) % 500}`);
  }
  const sky = graph.tokenNode('terms', 'sky');
  expect([graph.count(sky), graph.degree(sky), graph.size]).toEqual([250, 125, 1001]);
  expect(new Set(graph.objectsOf(sky))).toEqual(new Set(graph.objects()));
  expect(graph.tokenNode('terms', 'own 0')).toBeUndefined();
});

test('an object can be given its own vectors in another order', () => {
  const graph = new MixedMediaGraph({ regions: { kind: 'vectors', dimensions: 1, metric: 'dot', k: 1 } });
  const object = graph.set('a', { regions: [1, 2, 3].map((x) => Float32Array.of(x)) });
  const vectors = () => graph.valuesOf(object, 'regions').map((value) => graph.vector(value));
  const [first, second, third] = vectors();
  graph.set('a', { regions: [second, third, first] });
  expect(vectors().map(([x]) => x)).toEqual([2, 3, 1]);
});

test('a bad value or misfitting links are refused and change nothing', () => {
  const graph = new MixedMediaGraph({
    terms: { kind: 'tokens' },
    picture: { kind: 'vectors', dimensions: 2, metric: 'dot', k: 1 },
  });
  expect(() => graph.set('a', { terms: ['sky'], picture: [Float32Array.of(1)] })).toThrow('2 numbers');
  expect(() => graph.set('a', { picture: [Float32Array.of(1, Number.NaN)] })).toThrow('finite');
  expect(() => graph.set('a', { colour: ['red'] })).toThrow('No attribute "colour"');
  const links = { neighbours: Int32Array.of(0), similarities: Float32Array.of(1) };
  expect(() => graph.importLinks('picture', [], links)).toThrow('do not fit');
  expect([graph.size, graph.version]).toEqual([0, 0]);
});
