import fc from 'fast-check';
import { MixedMediaGraph } from '../../src/graph';

/** Coordinates come from a few values, so that duplicates and ties are common. */
const vector = (dimensions) =>
  fc
    .array(fc.constantFrom(-1, 0, 0.3, 1), { minLength: dimensions, maxLength: dimensions })
    .map((numbers) => Float32Array.from(numbers));

export const schemas = fc
  .record({ k: fc.integer({ min: 0, max: 3 }), weight: fc.constantFrom(0, 0.3, 1, 4) })
  .map(({ k, weight }) => ({
    terms: { kind: 'tokens', weight },
    regions: { kind: 'vectors', dimensions: 2, metric: 'euclidean', k, linkWeight: Math.exp },
    picture: { kind: 'vectors', dimensions: 5, metric: 'dot', k, weight: 2, linkWeight: (s) => s },
    year: { kind: 'custom', k: 1, similarity: (a, b) => -Math.abs(a - b) },
  }));

export const names = fc.constantFrom(...'abcdefgh', '__proto__');

export const values = fc.record(
  {
    terms: fc.array(fc.constantFrom('sea', 'sky', 'sun', 'cat', '__proto__'), { maxLength: 4 }),
    regions: fc.array(vector(2), { maxLength: 3 }),
    picture: fc.array(vector(5), { maxLength: 1 }),
    year: fc.array(fc.nat(5), { maxLength: 2 }),
  },
  { requiredKeys: [] },
);

export function deferred(schema, objects) {
  const graph = new MixedMediaGraph(schema);
  for (const [name, attributes] of objects) graph.set(name, attributes, { defer: true });
  return graph;
}

export function build(schema, objects) {
  const graph = deferred(schema, objects);
  graph.link();
  return graph;
}

/** A name for a node that does not depend on its id. */
export function nameOf(graph, node) {
  const attribute = graph.attributeOf(node);
  if (attribute === undefined) return graph.label(node);
  if (attribute === 'terms') return `terms/${graph.label(node)}`;
  const owner = graph.ownerOf(node);
  return `${attribute}/${graph.label(owner)}/${graph.valuesOf(owner, attribute).indexOf(node)}`;
}

export function linksOf(graph) {
  const links = [];
  for (let node = 0; node < graph.size; node++) {
    graph.forEachLink(node, (to, weight) =>
      links.push(`${nameOf(graph, node)} ${nameOf(graph, to)} ${weight}`),
    );
  }
  return links.sort();
}

export const massByName = (graph, { nodes, mass }) =>
  new Map([...nodes].map((node, index) => [nameOf(graph, node), mass[index]]));

export const largestGap = (a, b) =>
  Math.max(0, ...[...a.keys(), ...b.keys()].map((key) => Math.abs((a.get(key) ?? 0) - (b.get(key) ?? 0))));
