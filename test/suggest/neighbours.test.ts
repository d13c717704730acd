import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MixedMediaGraph } from '../../src/graph/index';
import { normalise } from '../../src/math/index';
import { alongLinks } from '../../src/suggest/ranking/neighbours';

it('finds nearly all of the nearest pictures by following links', () => {
  const numbers = fc.array(fc.noBias(fc.integer({ min: -1000, max: 1000 })), {
    minLength: 12,
    maxLength: 12,
  });
  const graph = new MixedMediaGraph({ looks: { kind: 'vectors', dimensions: 12, metric: 'dot', k: 10 } });
  const items = fc
    .sample(numbers, { numRuns: 2000, unbiased: true })
    .map((vector, i) =>
      graph.set(`${i}`, { looks: [normalise(Float32Array.from(vector))] }, { defer: true }),
    );
  graph.link();
  for (const item of items.slice(0, 10)) {
    const [look] = graph.valuesOf(item, 'looks');
    const exact = graph.nearest('looks', graph.vector(look), 100, (other) => other !== item).nodes;
    const found = new Set(alongLinks(graph, look, graph.vector(look), { width: 75, count: 100 }, () => true));
    expect(exact.filter((node) => found.has(node)).length).toBeGreaterThanOrEqual(95);
  }
});
