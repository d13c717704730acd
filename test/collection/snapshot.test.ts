import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linkInBulk } from '../../src/collection/bulk-links';
import { Collection } from '../../src/collection/collection';
import { LARGE } from '../../src/collection/snapshot';
import { mendSnapshot, takeSnapshot } from '../../src/collection/take-snapshot';
import { MixedMediaGraph } from '../../src/graph/index';
import { seededRandom } from '../../src/math/index';
import { neighboursOf } from '../../src/suggest/item-graph';

const LAYOUT = { features: 'offline', k: 3 };

/** A content is a number, and its vectors follow from that. Odd ones also have a sound. */
function describe(content) {
  const vector = (turn) =>
    Float32Array.from({ length: 6 }, (_, i) => Math.sin(turn * (1 + content) * (i + 1.3)));
  return { picture: vector(1), ...(content % 2 === 1 && { sound: vector(2) }) };
}

const folders = fc.dictionary(
  fc.constantFrom(...'abcdefghijkl'),
  fc.record({ content: fc.option(fc.nat(40), { nil: undefined }), keywords: fc.subarray(['x', 'y', 'z']) }),
  { size: 'medium' },
);
const entriesOf = (folder) =>
  Object.entries(folder).map(([file, { content, keywords }]) => ({
    file,
    content: content?.toString(),
    keywords,
    sentences: [],
    origins: [],
  }));
const describeContent = (content) => describe(Number(content));

/** Every link of the graph, by the names of its ends. */
function linksIn(collection) {
  const waiting = [...collection.indexed.unplaced].map((file) => collection.entries.get(file));
  collection.place(waiting.map((entry) => ({ ...entry, description: describeContent(entry.content) })));
  const { graph } = collection;
  graph.link();
  return [...graph.objects()]
    .flatMap((item) => [
      `${graph.label(item)} ${graph.valuesOf(item, 'terms').map((term) => graph.label(term))}`,
      ...['looks', 'sound'].flatMap((sense) =>
        graph
          .valuesOf(item, sense)
          .flatMap((value) => neighboursOf(graph, value))
          .map(
            ([other, weight]) =>
              `${graph.label(item)} ${sense} ${graph.label(graph.ownerOf(other))} ${weight}`,
          ),
      ),
    ])
    .sort();
}

test('an old snapshot, once caught up, gives the links of a fresh build in its spaces', () => {
  fc.assert(
    fc.property(folders, folders, fc.boolean(), (before, now, builtFirst) => {
      const snapshot = () =>
        takeSnapshot(
          LAYOUT,
          entriesOf(before).filter(({ content }) => content),
          describeContent,
        );
      const caughtUp = new Collection(LAYOUT);
      caughtUp.adopt(snapshot());
      caughtUp.update({ entries: entriesOf(before), removed: [] });
      if (builtFirst) expect(caughtUp.indexed.drift.changed).toBe(0);
      caughtUp.update({ entries: entriesOf(now), removed: Object.keys(before).filter((file) => !now[file]) });

      const fresh = new Collection(LAYOUT);
      const empty = { counts: new Int32Array(), vectors: new Float32Array() };
      const links = { neighbours: new Int32Array(), similarities: new Float32Array() };
      fresh.adopt({
        files: [],
        contents: [],
        layers: snapshot().layers.map((layer) => ({ ...layer, ...empty, links })),
      });
      fresh.update({ entries: entriesOf(now), removed: [] });
      expect(linksIn(caughtUp)).toEqual(linksIn(fresh));
      expect(caughtUp.vocabulary.all().sort()).toEqual(fresh.vocabulary.all().sort());
    }),
    { numRuns: 60 },
  );
});

test.for(['dot', 'euclidean'])(
  'many vectors get 95% of their true neighbours, the same each time (%s)',
  (metric) => {
    const names = Array.from({ length: 6100 }, (_, i) => `${i}`);
    function linked() {
      const random = seededRandom();
      const graph = new MixedMediaGraph({ looks: { kind: 'vectors', dimensions: 8, metric, k: 5 } });
      const vector = () => {
        const raw = Float32Array.from({ length: 8 }, () => random() - 0.5);
        const length = Math.hypot(...raw);
        return raw.map((value) => value / length);
      };
      for (const name of names) graph.set(name, { looks: [vector()] }, { defer: true });
      linkInBulk(graph, 'looks');
      return graph;
    }
    const graph = linked();
    expect(graph.pending).toBe(0);
    const links = graph.exportLinks('looks', names);
    const found = names.slice(0, 100).flatMap((name, row) => {
      const item = graph.objectNode(name);
      const query = graph.vector(graph.valuesOf(item, 'looks')[0]);
      const listed = links.neighbours.subarray(5 * row, 5 * row + 5);
      const { nodes } = graph.nearest('looks', query, 5, (other) => other !== item);
      return [...nodes].filter((node) => listed.includes(Number(graph.label(graph.ownerOf(node)))));
    });
    expect(found.length).toBeGreaterThanOrEqual(475);
    expect(linked().exportLinks('looks', names).neighbours.join()).toBe(links.neighbours.join());
  },
);

test('a large snapshot takes in a few changes, and gives way to a new one after many', () => {
  const items = Array.from({ length: LARGE + 10 }, (_, i) => ({
    file: `${i}`.padStart(6, '0'),
    content: `${2 * i}`,
  }));
  const before = takeSnapshot(LAYOUT, items, describeContent);
  const now = [...items.slice(1), { file: 'copy', content: items[7].content }];
  const mended = mendSnapshot(LAYOUT, structuredClone(before), now, describeContent);
  expect(mended.files).toEqual(now.map(({ file }) => file));
  expect(mended.mended).toBe(2);
  const [{ space, links }] = mended.layers;
  expect(space).toEqual(before.layers[0].space);
  expect(mended.files[links.neighbours.at(-LAYOUT.k)]).toBe(items[7].file);
  expect(links.neighbours.includes(-1)).toBe(false);
  expect(mendSnapshot(LAYOUT, before, items.slice(LARGE / 5), describeContent)).toBeUndefined();
});
