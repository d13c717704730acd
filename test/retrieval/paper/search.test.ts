import fc from 'fast-check';
import { expect, test } from 'vitest';
import { paperSearch } from '../../../src/retrieval/paper/index';
import { minePatterns } from '../../../src/retrieval/patterns';
import { crossings, groups, logs, picturesOf, queryOf } from '../patterns-examples';

const off = { move: false, reweight: false, expand: false };
const found = (pictures, query, patterns?, parts?) =>
  paperSearch(pictures, query, patterns, parts).map(({ position }) => position);
const circle = (...degrees) => picturesOf(degrees.map((at) => [Math.cos(at / 57.3), Math.sin(at / 57.3)]));

test('a page is full, best first, and holds each admissible picture at most once', () => {
  const marks = fc.array(fc.nat(39), { maxLength: 5 });
  const parts = fc.record({ move: fc.boolean(), reweight: fc.boolean(), expand: fc.boolean() });
  const rounds = fc.array(fc.tuple(marks, marks), { maxLength: 3 });
  fc.assert(
    fc.property(
      logs,
      fc.nat(39),
      rounds,
      marks,
      fc.nat(50),
      parts,
      (log, example, later, hidden, top, on) => {
        const query = queryOf(groups, [[[example]], ...later], top);
        const admits = (position) => query.admits(position) && !hidden.includes(position);
        const results = paperSearch(groups, { ...query, admits }, minePatterns(groups, log), on);
        const admissible = [...groups.vectors.keys()].filter(admits);
        const positions = results.map(({ position }) => position);
        expect(positions).toEqual(
          [...new Set(positions)].filter((position) => admissible.includes(position)),
        );
        expect(results).toHaveLength(Math.min(top, admissible.length));
        expect(results.every(({ score }, at) => score <= (results[at - 1]?.score ?? 2))).toBe(true);
      },
    ),
  );
});

test('with every part off, the nearest to the example come back, whatever the marks and the log', () => {
  expect(
    found(groups, queryOf(groups, [[[0]], [[20, 21], [1]]], 3), minePatterns(groups, crossings), off),
  ).toEqual([2, 3, 4]);
});

test('the query point moves towards the positives', () => {
  const pictures = circle(0, 60, -10, 30);
  expect(found(pictures, queryOf(pictures, [[[0]], [[1]]]), undefined, { ...off, move: true })).toEqual([
    3, 2,
  ]);
});

test('a feature on which the positives agree counts more', () => {
  const pictures = picturesOf([0, 0.3, -0.3, 0.4, -0.4, 0.25].map((x) => [x, 0, 1]).concat([[0, 0.2, 1]]));
  const query = queryOf(pictures, [[[0]], [[1, 2, 3, 4]]]);
  expect(found(pictures, query, undefined, off)).toEqual([6, 5]);
  expect(found(pictures, query, undefined, { ...off, reweight: true })).toEqual([5, 6]);
});

test('expansion prefers a picture near a group of positives to one as far from the query point', () => {
  const pictures = circle(0, 40, 42, -30, 35);
  const query = queryOf(pictures, [[[0]], [[1, 2]]]);
  expect(found(pictures, query, undefined, off)).toEqual([3, 4]);
  expect(found(pictures, query, undefined, { ...off, expand: true })).toEqual([4, 3]);
});

test('pictures from the leaves come first, and neighbours fill the page', () => {
  expect(found(groups, queryOf(groups, [[[9]]], 5), minePatterns(groups, crossings))).toEqual([
    12, 11, 10, 8, 7,
  ]);
});

test('patterns outlast pictures that move or go', () => {
  const positions = new Map([...groups.positions].filter(([file]) => file !== '11')).set('12', 35);
  expect(
    found({ ...groups, positions }, queryOf(groups, [[[9]]], 3), minePatterns(groups, crossings)),
  ).toEqual([35, 10, 8]);
});

test('patterns mined from another kind of vector are ignored', () => {
  const pictures = circle(...groups.files.map(Number));
  expect(found(pictures, queryOf(pictures, [[[0]]], 2), minePatterns(groups, crossings))).toEqual([1, 2]);
});
