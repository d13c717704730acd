import fc from 'fast-check';
import { expect, it } from 'vitest';
import { methodFor } from '../../src/engine/presets';
import { MixedMediaGraph } from '../../src/graph/index';
import { normalise } from '../../src/math/index';
import { complete } from '../../src/suggest/completion';
import { sampleItemsWith, vote } from '../../src/suggest/item-graph';
import { Ranking } from '../../src/suggest/ranking/ranking';

const ITEMS = 12;
const method = methodFor({}, { features: 'offline' }, { looks: new Float32Array(3).fill(1) });
const caption = fc.subarray(['sea', 'seal', 'sky', 'sun', 'tree', 'street']);
const captions = fc.array(caption, { minLength: ITEMS, maxLength: ITEMS });

function graphOf(terms) {
  const tokens = { kind: 'tokens' } as const;
  const looks = { kind: 'vectors', dimensions: 3, metric: 'dot', k: 3 } as const;
  const graph = new MixedMediaGraph({ terms: tokens, folder: tokens, words: tokens, text: tokens, looks });
  for (const [at, own] of terms.entries())
    graph.set(`${at}`, {
      terms: own,
      looks: [normalise(Float32Array.of(Math.cos(at), Math.sin(at), at / 9))],
    });
  return graph;
}

const chances = (graph, query) =>
  Object.fromEntries(
    complete(new Ranking(graph, method), query).map(({ term, confidence }) => [term, confidence]),
  );

it('scores terms after captions have changed as a fresh build does', () => {
  fc.assert(
    fc.property(
      captions,
      captions,
      caption,
      fc.constantFrom('', 's', 'tre'),
      (before, after, given, typed) => {
        const [graph, query] = [graphOf(before), { file: '0', given, typed }];
        for (const [at, terms] of after.entries()) {
          chances(graph, query);
          graph.set(`${at}`, { terms });
        }
        const fresh = Object.entries(chances(graphOf(after), query));
        expect(chances(graph, query)).toEqual(
          Object.fromEntries(fresh.map(([term, chance]) => [term, expect.closeTo(chance, 2)])),
        );
      },
    ),
    { numRuns: 30 },
  );
});

it('gives the very same answer whatever was asked before, and for a few terms as for all', () => {
  fc.assert(
    fc.property(captions, (terms) => {
      const graph = graphOf(terms);
      const first = chances(graph, { file: '0', given: ['sky'] });
      for (let at = 0; at < ITEMS; at++) chances(graph, { file: `${at}`, given: ['sea'] });
      const again = new Ranking(graph, method).chances(graph.objectNode('0'), ['sky'], Object.keys(first));
      expect(again).toEqual(Object.values(first));
    }),
    { numRuns: 30 },
  );
});

it('ignores the keywords given once the features that read them are left out', () => {
  const graph = graphOf(
    Array.from({ length: ITEMS }, (_, at) => (at % 2 ? ['sea', 'seal'] : ['tree', 'street'])),
  );
  const sealGiven = (keyword, unusedFeatures) => {
    const options = { experiment: { rankerSettings: { unusedFeatures } } };
    const ranking = new Ranking(graph, methodFor(options, { features: 'offline' }, method.spreads));
    return ranking.scores('0', [keyword])[ranking.idOf('seal')];
  };
  expect(sealGiven('sea')).toBeGreaterThan(2 * sealGiven('tree'));
  const unused = ['cooccurrence', 'logCooccurrence', 'logJoint'];
  expect(sealGiven('sea', unused)).toBe(sealGiven('tree', unused));
});

it('without the walk, gives each term just the weights of the items that have it', () => {
  const graph = graphOf([['sea', 'sky'], ['sea'], ['sky', 'sun']]);
  const votesAt = (restart) => {
    const { nodes, mass } = vote(
      graph,
      [
        [graph.objectNode('0'), 0.75],
        [graph.objectNode('1'), -0.25],
      ],
      restart,
    );
    return Object.fromEntries(
      [...nodes].flatMap((node, at) =>
        graph.attributeOf(node) === 'terms' ? [[graph.label(node), mass[at]]] : [],
      ),
    );
  };
  expect(votesAt(1)).toEqual({ sea: 0.5, sky: 0.75 });
  expect(votesAt(0.8).sea).toBeCloseTo(0.5, 1);
  expect(votesAt(0.8).sun).toBeGreaterThan(0);
});

it.each([100, 5000])(
  'samples the captioned items of a folder of %i evenly, whatever their history',
  (count) => {
    const graph = new MixedMediaGraph({ terms: { kind: 'tokens' }, folder: { kind: 'tokens' } });
    for (let at = 0; at < 2 * count; at++)
      graph.set(`${at}`, { terms: at % 2 ? [] : ['sky'], folder: ['a'] });
    graph.set('0', { folder: ['a'] });
    const sample = sampleItemsWith(graph, graph.tokenNode('folder', 'a'), 4);
    expect(sample.map((item) => Number(graph.label(item)))).toEqual([0, count / 2, count, 1.5 * count]);
  },
);
