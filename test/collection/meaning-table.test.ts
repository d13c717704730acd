import fc from 'fast-check';
import { expect, it } from 'vitest';
import { encodeMeaning, MeaningTable } from '../../src/collection/meaning-table';
import { dot } from '../../src/math/index';
import { decodeValue, encodeValue } from '../../src/store/values';
import { meaningOf } from '../fixtures/seeded-meanings';

const words = fc.uniqueArray(fc.stringMatching(/^[a-z]{1,8}$/), { maxLength: 100, size: 'max' });

function tableOf(keys) {
  const table = new MeaningTable();
  for (const key of keys) table.add(key, encodeMeaning(meaningOf(key)));
  return table;
}

it('keeps every meaning, and its cosine with any other, to two decimal places', () => {
  fc.assert(
    fc.property(words, (keys) => {
      const [table, query] = [tableOf(keys), meaningOf(keys.slice(0, 2).join(' '))];
      for (const key of keys) {
        expect(dot(table.get(key), meaningOf(key))).toBeCloseTo(1, 3);
        expect(table.cosine(query, key)).toBeCloseTo(dot(query, meaningOf(key)), 2);
      }
      expect([table.get('NONE'), table.cosine(query, 'NONE')]).toEqual([undefined, Number.NaN]);
    }),
    { numRuns: 15 },
  );
});

it('gives back the rows that were packed for the cache, and grows on from them', () => {
  fc.assert(
    fc.property(words, fc.nat(100), (keys, cut) => {
      const whole = tableOf(keys);
      const packed = whole.pack([...keys.slice(cut).reverse(), 'NONE', ...keys.slice(cut)]);
      const table = new MeaningTable().adopt(decodeValue(encodeValue(packed)));
      expect(table.size).toBe(keys.slice(cut).length);
      for (const key of keys) table.add(key, encodeMeaning(meaningOf(key)));
      for (const key of keys) expect(table.get(key)).toEqual(whole.get(key));
    }),
    { numRuns: 15 },
  );
});

it('has no row for a clip that shows nothing', () => {
  const table = new MeaningTable();
  table.add('sound only', encodeMeaning(undefined));
  expect(table.size).toBe(0);
});
