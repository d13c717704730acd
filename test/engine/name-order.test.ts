import fc from 'fast-check';
import { expect, it } from 'vitest';
import { inNameOrder } from '../../src/engine/queries/name-order';

const plainKey = (file: string) =>
  file
    .toLowerCase()
    .replaceAll('é', 'e')
    .replace(/\d+/g, (digits) => digits.padStart(20, '0'))
    .replaceAll('/', '\0');

it('orders names as if they had no case or accents, and their numbers had one length', () => {
  const name = fc.string({ unit: fc.constantFrom(...'0019aAeé/-.'), maxLength: 6 });
  fc.assert(
    fc.property(fc.uniqueArray(name, { size: 'medium' }), (files) => {
      const wanted = files.toSorted((a, b) => {
        const [x, y] = plainKey(a) === plainKey(b) ? [a, b] : [plainKey(a), plainKey(b)];
        return x < y ? -1 : 1;
      });
      expect([...inNameOrder()(files)].map((place) => files[place])).toEqual(wanted);
    }),
  );
});
