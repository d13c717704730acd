import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { simulationRandom } from '../../bench/random';
import { PAGE, PAGES, simulate } from '../../bench/search-sessions';
import { syntheticPictures } from '../../bench/search-speed';
import { dot } from '../../src/math/index';
import { minePatterns } from '../../src/retrieval/patterns';
import { search } from '../../src/retrieval/search';

/** Ten themes of 100 pictures, in order, which look only somewhat alike. */
const { pictures, themes } = syntheticPictures(1000, 4);
const { vectors, files } = pictures;
const at = (position) => ({ position, vector: vectors[position] });
const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);
const positionsOf = (results) => results.map(({ position }) => position);
const queryOf = (rounds, top = PAGE) => {
  const judged = new Set(rounds.flat(2));
  return {
    rounds: rounds.map(([right, wrong = []]) => ({ right: right.map(at), wrong: wrong.map(at) })),
    admits: (position) => !judged.has(position),
    top,
  };
};
const foundBy = (searcher) =>
  [90, 91, 92, 190, 191, 192]
    .flatMap((start) => simulate(pictures, themes, start, searcher).found)
    .reduce((a, b) => a + b);
const withMemory = (memory?) => (query) => search(pictures, query, memory);
const memoryOf = (marker?) => {
  const starts = range(0, 8).flatMap((start) => [start, 100 + start]);
  const log = starts.map((start) => simulate(pictures, themes, start, withMemory(), marker).session);
  return { log, patterns: minePatterns(pictures, log) };
};

describe('with no log', () => {
  it('ranks by likeness to a single example, also one from outside', () => {
    const nearest = range(0, 1000).sort((a, b) => dot(vectors[b], vectors[7]) - dot(vectors[a], vectors[7]));
    const rounds = [{ right: [{ vector: vectors[7] }], wrong: [] }];
    expect(positionsOf(search(pictures, { rounds, admits: () => true, top: 5 }))).toEqual(
      nearest.slice(0, 5),
    );
  });

  it('finds far more with feedback than without', () => {
    const deaf = (query) => search(pictures, { ...query, rounds: query.rounds.slice(0, 1) });
    expect(foundBy(withMemory())).toBeGreaterThan(1.3 * foundBy(deaf));
  });

  it('turns away from what is marked wrong', () => {
    const ofSecondTheme = (wrong) =>
      positionsOf(search(pictures, queryOf([[[0, 100], wrong]], 100))).filter((p) => themes[p] === 1).length;
    expect(ofSecondTheme(range(101, 130))).toBeLessThan(ofSecondTheme([]) / 2);
  });

  it('still follows the latest marks after hundreds of others', () => {
    const rounds = [[[0]], [range(300, 700), range(700, 1000)], [range(100, 190)]];
    expect(positionsOf(search(pictures, queryOf(rounds, 5))).map((p) => themes[p])).toEqual([1, 1, 1, 1, 1]);
  });
});

describe('with a log', () => {
  const sound = memoryOf();
  const alone = foundBy(withMemory());

  it('finds more when past searches were for the same things', () => {
    expect(foundBy(withMemory(sound))).toBeGreaterThan(1.15 * alone);
  });

  it('finds as much as with none when its marks are random', () => {
    const random = simulationRandom();
    expect(foundBy(withMemory(memoryOf(() => random() < 0.5)))).toBeGreaterThan(0.98 * alone);
  });

  it('gives no weight to sessions that the marks contradict', () => {
    const session = { start: [files[0]], rounds: [{ right: files.slice(900), wrong: files.slice(1, 100) }] };
    const query = queryOf([[[0]], [range(1, 9), range(900, 912)]]);
    expect(search(pictures, query, { log: Array(30).fill(session) })).toEqual(search(pictures, query));
  });

  it('brings up what others found with the same pictures, however it looks, and passes over lost files', () => {
    const wanted = range(0, 30).map((i) => 33 * i);
    const session = { start: ['gone.jpg'], rounds: [{ right: wanted.map((p) => files[p]), wrong: [] }] };
    const query = queryOf([[wanted.slice(0, 1)], [wanted.slice(1, 20), range(1, 21)]], 10);
    expect(positionsOf(search(pictures, query, { log: [session] })).sort((a, b) => a - b)).toEqual(
      wanted.slice(20),
    );
  });

  it('gives each admitted picture at most once, best first, and as many as there are', () => {
    const some = (minLength) => fc.array(fc.nat(199), { minLength, maxLength: 12 });
    const later = fc.array(fc.tuple(some(0), some(0)), { maxLength: PAGES });
    fc.assert(
      fc.property(some(1), later, fc.nat(40), fc.constantFrom(1, 3, 90), (start, rounds, top, step) => {
        const query = queryOf([[start], ...rounds], top);
        const admits = (position) => position % step === 0 && query.admits(position);
        const results = search(pictures, { ...query, admits }, sound);
        const scores = results.map(({ score }) => score);
        expect(new Set(positionsOf(results).filter(admits)).size).toBe(results.length);
        expect(results).toHaveLength(Math.min(top, range(0, 1000).filter(admits).length));
        expect(scores.filter(Number.isFinite).sort((a, b) => b - a)).toEqual(scores);
      }),
      { numRuns: 40 },
    );
  });
});
