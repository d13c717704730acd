import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MixedMediaGraph } from '../../src/graph/index';
import { goesWith, named } from '../../src/suggest/across';

/** Each row is "English words / German words". */
function parallel(rows, more = {}) {
  const graph = new MixedMediaGraph({ en: { kind: 'tokens' }, de: { kind: 'tokens' }, ...more });
  for (const [line, row] of rows.entries()) {
    const [en, de] = row.split('/').map((side) => side.split(' ').filter(Boolean));
    graph.set(`${line}`, { en, de });
  }
  return graph;
}

const german = (graph, word, options = {}) =>
  goesWith(graph, [graph.tokenNode('en', word)], 'de', options).map(({ node }) => graph.label(node));
const asWords = (graph) => ({ spelling: (token) => graph.label(token) });

describe('one token and the tokens of another attribute', () => {
  it('are paired in a handful of objects, past a token that all have', () => {
    const graph = parallel([
      'the dog snow / der hund schnee',
      'the dog leash / der hund hundeleine',
      'the dog leash beach / der hund hundeleine strand',
      'the cat beach / der katze strand',
      'the cat / der katze',
      'the snow snowman / der schnee schneemann',
      'the snow snowman cat / der schnee schneemann katze',
    ]);
    const pairs = {
      the: 'der',
      dog: 'hund',
      leash: 'hundeleine',
      cat: 'katze',
      beach: 'strand',
      snow: 'schnee',
      snowman: 'schneemann',
    };
    for (const options of [{}, asWords(graph)])
      for (const [en, de] of Object.entries(pairs)) expect(german(graph, en, options)[0]).toBe(de);
  });

  it('are not paired by company that another token explains', () => {
    const graph = parallel([
      ...Array(16).fill('rider horse / pferd reiter'),
      ...Array(16).fill('rider horse / pferd jockey'),
      ...Array(8).fill('rider horse / pferd'),
      ...Array(40).fill('horse / pferd'),
      ...Array(80).fill('tree / baum'),
    ]);
    expect(german(graph, 'rider')).toEqual(['jockey', 'reiter', 'pferd']);
  });

  it('go by spelling only when they are said to be words', () => {
    const graph = parallel(['yellow giraffe / gelb giraffe', 'tree / baum']);
    expect(german(graph, 'giraffe', asWords(graph))[0]).toBe('giraffe');

    const people = parallel([...Array(6).fill('nurse / female'), ...Array(5).fill('nurse / male')]);
    expect(german(people, 'nurse')).toEqual(['female', 'male']);
  });

  it('are paired when only a few of a frequent token’s objects have the other attribute', () => {
    const rows = Array.from({ length: 6000 }, (_, i) => {
      const [en, de] = i % 2 ? ['dog', 'hund'] : ['cat', 'katze'];
      return `photo ${en} / ${i % 101 === 0 ? `foto ${de}` : ''}`;
    });
    const graph = parallel(rows);
    expect(['dog', 'cat', 'photo'].map((word) => german(graph, word)[0])).toEqual(['hund', 'katze', 'foto']);
  });

  it('are joined through a third attribute when no object has both', () => {
    const size = { kind: 'custom', k: 1, similarity: (a, b) => -Math.abs(a - b) };
    const graph = parallel(['small /', '/ klein', 'big /', '/ gross'], { size });
    for (const [line, value] of [1, 2, 50, 51].entries()) graph.set(`${line}`, { size: [value] });
    expect([german(graph, 'small'), german(graph, 'big')]).toEqual([['klein'], ['gross']]);
  });

  it('give accepted answers only, best first, with scores from 0 to 1', () => {
    const side = fc.array(fc.constantFrom('haus', 'hausboot', 'boot', 'a', 'b'), { maxLength: 4 });
    const rows = fc.array(
      fc.tuple(side, side).map(([en, de]) => `haus ${en.join(' ')} / ${de.join(' ')}`),
      { minLength: 1 },
    );
    fc.assert(
      fc.property(rows, fc.constantFrom('en', 'de'), fc.nat(6), (rows, to, top) => {
        const graph = parallel(rows);
        const from = graph.tokenNode('en', 'haus');
        const accept = (token) => graph.label(token) !== 'a';
        const found = goesWith(graph, [from], to, { top, accept, ...asWords(graph) });
        const all = [...graph.tokens(to)].filter((token) => token !== from && accept(token));
        expect(found).toHaveLength(Math.min(top, all.length));
        found.forEach(({ node, score }, rank) => {
          expect(all).toContain(node);
          expect(score).toBeGreaterThan(0);
          expect(score).toBeLessThanOrEqual(found[rank - 1]?.score ?? 1);
        });
      }),
    );
  });
});

describe('vectors', () => {
  function pitches() {
    const pitch = { kind: 'vectors', dimensions: 1, metric: 'euclidean', k: 2 };
    const graph = new MixedMediaGraph({ terms: { kind: 'tokens' }, pitch });
    const add = (name, value, terms) => graph.set(name, { terms, pitch: [Float32Array.of(value)] });
    for (const i of [0, 1, 2]) {
      add(`low ${i}`, i, ['mine', 'hum']);
      add(`high ${i}`, 100 + i, ['mine', 'whistle']);
    }
    add('stray', 105, ['mine', 'hum']);
    add('new', 1.2, []);
    return graph;
  }

  it('lead to the terms of their neighbours, not to one that every object has', () => {
    const graph = pitches();
    const [first] = goesWith(graph, graph.valuesOf(graph.objectNode('new'), 'pitch'), 'terms');
    expect(named(graph, first)).toMatchObject({ term: 'hum', count: 4 });
  });

  it('of a term come typical first, and go on to objects that lack it', () => {
    const graph = pitches();
    const files = goesWith(graph, [graph.tokenNode('terms', 'hum')], 'pitch').map(
      (value) => named(graph, value).file,
    );
    expect(files.slice(0, 3).sort()).toEqual(['low 0', 'low 1', 'low 2']);
    expect(files.slice(3, 5).sort()).toEqual(['new', 'stray']);
  });
});
