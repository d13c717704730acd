import fc from 'fast-check';
import { expect, test } from 'vitest';
import { apriori, pruneRedundant } from '../../src/retrieval/apriori';
import { followPatterns, minePatterns } from '../../src/retrieval/patterns';
import { crossings, groups, logs, queryOf, sessionOf } from './patterns-examples';

const clusters = [0, 1, 2, 3, 4, 10];
const followed = (log, rounds, options?) =>
  followPatterns(minePatterns(groups, log), queryOf(groups, rounds), options).map(({ files }) =>
    files.join(),
  );

test('Apriori finds what counting every subset finds', () => {
  const subsets = clusters.reduce<number[][]>(
    (sets, last) => sets.flatMap((set) => [set, [...set, last]]),
    [[]],
  );
  fc.assert(
    fc.property(fc.array(fc.subarray(clusters)), fc.integer({ min: 1, max: 4 }), (transactions, support) => {
      const holders = (set) => transactions.filter((held) => set.every((cluster) => held.includes(cluster)));
      const frequent = subsets.filter((set) => set.length > 0 && holders(set).length >= support);
      expect(apriori(transactions, support).sort()).toEqual(frequent.sort());
    }),
  );
});

test('pruning leaves one shortest pattern between any two ends', () => {
  fc.assert(
    fc.property(fc.array(fc.subarray(clusters, { minLength: 1 })), (patterns) => {
      const kept = pruneRedundant(patterns);
      expect(patterns).toEqual(expect.arrayContaining(kept));
      for (const pattern of patterns) {
        const same = kept.filter((other) => other[0] === pattern[0] && other.at(-1) === pattern.at(-1));
        expect(same).toHaveLength(1);
        expect(same[0].length).toBeLessThanOrEqual(pattern.length);
      }
    }),
  );
});

test('mining is repeatable, survives cloning, and keeps just the positives that still exist', () => {
  fc.assert(
    fc.property(logs, (log) => {
      const patterns = minePatterns(groups, log);
      expect(structuredClone(patterns)).toEqual(minePatterns(groups, log));
      for (const [index, { start, rounds }] of log.entries()) {
        const points = patterns.clusters.flat().filter(({ session }) => session === index);
        const present = [start, ...rounds.map(({ right }) => right)].flat().filter((file) => +file < 40);
        expect(points.flatMap(({ files }) => files)).toEqual(present);
      }
    }),
    { numRuns: 30 },
  );
});

test('a search is led to where searches like it went, nearest first', () => {
  expect(followed(crossings, [[[5]]])).toEqual(['12', '10,11']);
  expect(followed(crossings, [[[5]]], { points: 1 })).toEqual(['12']);
  expect(followed(crossings, [[[25]]])).toEqual(['31', '30']);
});

test('a path that one session took is no pattern', () => {
  expect(followed(crossings.slice(0, 3), [[[25]]])).toEqual([]);
});

test('under the threshold, the seed that draws most negatives is dropped', () => {
  const rounds = [[[5]], [[25], [6, 7, 8, 26]]];
  expect(followed(crossings, rounds).sort()).toEqual(['30', '31']);
  expect(followed(crossings, rounds, { threshold: 0.2 })).toHaveLength(4);
});

test('a session that started from terms is seeded by its first positives', () => {
  expect(followed([sessionOf([], [0], [10]), sessionOf([], [], [1], [11])], [[[5]]])).toEqual(['11', '10']);
});

test('a longer log has more clusters', () => {
  const trees = (length) =>
    minePatterns(
      groups,
      groups.files.slice(0, length).map((file) => sessionOf([file])),
    ).trees;
  expect([0, 4, 36].map((length) => trees(length).length)).toEqual([0, 2, 6]);
});
