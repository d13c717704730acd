import { expect, it } from 'vitest';
import { accuracy, byFrequency, f1At5, keysPerKeyword } from '../../src/suggest/tuning/metrics';

const cases = [
  { truth: ['a', 'b'], ranked: ['a', 'c', 'b'] },
  { truth: ['c'], ranked: ['c', 'a'] },
];

it('counts as many suggestions as an item has keywords', () => {
  expect(accuracy(cases)).toBe(0.75);
});

it('averages precision and recall over terms before taking F1', () => {
  expect(f1At5(cases)).toBeCloseTo((2 * (2 / 3)) / (2 / 3 + 1));
});

it('charges the cheapest mix of characters and rows, or typing an unknown keyword out', async () => {
  const list = byFrequency(
    new Map([
      ['sky', 9],
      ['sea', 8],
      ['sun', 7],
      ['tree', 6],
    ]),
  );
  // sky is the first row; tree is t and the first row; fox is typed out.
  expect(await keysPerKeyword([{ truth: ['tree', 'fox', 'sky'], list }])).toBeCloseTo((1 + 2 + 4) / 3);
});
