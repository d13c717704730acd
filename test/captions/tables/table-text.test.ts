import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeText, encodeText } from '../../../src/captions/encoding';
import { TableText } from '../../../src/captions/tables/table-text';

function outcome(work) {
  try {
    return [...work()];
  } catch {
    return 'refused';
  }
}

it('encodes and decodes every version of a file as if it were the first', () => {
  const units = ['a', ',', '\n', 'é', '雪', '🦊', '🦉', '🐊', '\uFEFF'];
  const typed = fc.string({ unit: fc.constantFrom(...units, '\ud83e', '\udd8a', '\0'), maxLength: 2 });
  const property = fc.property(
    fc.string({ unit: fc.constantFrom(...units), minLength: 4 }),
    fc.constantFrom(['', 'utf8'], ['\uFEFF', 'utf8'], ['\uFEFF', 'utf16le']),
    fc.array(fc.tuple(fc.nat(12), fc.nat(2), typed, fc.boolean())),
    (first, [mark, encoding], changes) => {
      const table = new TableText();
      let bytes: Uint8Array = Buffer.from(mark + first, encoding as BufferEncoding);
      for (const [at, cut, added, isSaved] of changes) {
        const old = table.decodeText(bytes);
        expect(old).toBe(decodeText(bytes));
        const text = old.slice(0, at) + added + old.slice(at + cut);
        const wanted = outcome(() => encodeText(text, bytes));
        expect(outcome(() => table.encodeText(text, bytes))).toEqual(wanted);
        if (isSaved && wanted !== 'refused') bytes = Buffer.from(wanted);
      }
    },
  );
  fc.assert(property, { numRuns: 300 });
});
