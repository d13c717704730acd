import fc from 'fast-check';
import { normalise } from '../../src/math/index';

/** Picture i is the file `i`. The published method never reads the graph. */
export function picturesOf(rows) {
  const files = rows.map((_, position) => String(position));
  const vectors = rows.map((row) => normalise(Float32Array.from(row)));
  return {
    graph: undefined as never,
    files,
    vectors,
    positions: new Map<string, number>(files.map((file) => [file, +file])),
  };
}

/** Each round is the right positions, then the wrong ones. */
export function queryOf({ vectors }, rounds, top = 20) {
  const judged = new Set(rounds.flat(2));
  const examples = (positions = []) => positions.map((position) => ({ position, vector: vectors[position] }));
  return {
    rounds: rounds.map(([right, wrong]) => ({ right: examples(right), wrong: examples(wrong) })),
    admits: (position) => !judged.has(position),
    top,
  };
}

export const sessionOf = (start, ...rounds) => ({
  start: start.map(String),
  rounds: rounds.map((right) => ({ right: right.map(String), wrong: [] })),
});

/** Four groups of look-alikes: 0 to 9, 10 to 19, and so on. */
export const groups = picturesOf(
  Array.from({ length: 40 }, (_, i) => [
    ...[0, 1, 2, 3].map((axis) => +(axis === Math.floor(i / 10))),
    (i % 10) / 50,
  ]),
);

/** Searches from the first group went on to the second, and from the third to the fourth. */
export const crossings = [
  sessionOf([0], [10, 11]),
  sessionOf([1], [12]),
  sessionOf([20], [30]),
  sessionOf([21], [31]),
];

/** Positions from 40 on are files that are gone. */
const logged = fc.array(fc.nat(49), { maxLength: 3 });
export const logs = fc.array(
  fc.tuple(logged, fc.array(logged, { maxLength: 8 })).map(([start, rounds]) => sessionOf(start, ...rounds)),
  { maxLength: 20, size: 'max' },
);
