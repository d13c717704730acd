import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blobAt } from '../../src/store/blobs';
import { workspace } from '../fixtures/workspace';

const values = fc.record(
  { text: fc.string(), bytes: fc.int8Array(), floats: fc.float64Array(), whole: fc.int32Array() },
  { noNullPrototype: true },
);

test('a value comes back as it was put, under its own key only', () => {
  const { store } = workspace();
  fc.assert(
    fc.property(values, (value) => {
      expect(blobAt(store, ['a', 1]).put(value)).toBe(true);
      expect(blobAt(store, ['a', 1]).get()).toEqual(value);
    }),
    { numRuns: 40 },
  );
  expect(blobAt(store, ['a', 2]).get()).toBeUndefined();
});

test('a file that is cut short or has a byte changed is a missing value', () => {
  const { store } = workspace();
  const blob = blobAt(store, ['a']);
  blob.put({ name: 'x', vector: Float32Array.of(1, 2, 3) });
  const directory = join(store, 'cache/blobs');
  const path = join(directory, readdirSync(directory)[0]);
  const whole = readFileSync(path);
  for (let at = 0; at < whole.length; at++) {
    for (const damaged of [whole.subarray(0, at), whole.with(at, whole[at] ^ 1)]) {
      writeFileSync(path, damaged);
      expect(blob.get()).toBeUndefined();
    }
  }
});

test('a value that cannot be written is dropped', () => {
  const { at } = workspace({ file: '' });
  expect(blobAt(at('file'), ['a']).put(1)).toBe(false);
});
