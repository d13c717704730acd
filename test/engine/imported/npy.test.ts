import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readMatrix, readRows } from '../../../src/engine/imported/npy';
import { npy, REAL, REAL_ROWS } from '../../fixtures/shards';
import { workspace } from '../../fixtures/workspace';

async function spansOf(path, rows) {
  return [
    ...readRows(
      await readMatrix(path),
      rows.map((row) => ({ row })),
    ),
  ];
}
const read = async (path, rows) => (await spansOf(path, rows)).flat().map(([, vector]) => [...vector]);

const quarters = fc.integer({ min: -2000, max: 2000 }).map((count) => count / 4);
const matrices = fc
  .integer({ min: 2, max: 6 })
  .chain((length) =>
    fc.array(fc.array(quarters, { minLength: length, maxLength: length }), { minLength: 1 }),
  );
const layouts = fc.record({
  bytes: fc.constantFrom(2, 4, 8),
  littleEndian: fc.boolean(),
  byColumn: fc.boolean(),
});

describe('an .npy file', () => {
  it.each(['float16', 'float32', 'float64', 'big-endian', 'fortran', 'batched', 'version-2'])(
    'that NumPy saved as %s gives its rows',
    async (name) => {
      expect(await read(join(REAL, 'arrays', `${name}.npy`), [0, 1, 2, 3])).toEqual(REAL_ROWS);
    },
  );

  it.each([
    ['objects', /pickled/],
    ['pickle', /pickled/],
    ['archive', /savez/],
    ['integers', /type is i8/],
    ['flat', /shape is \(3\)/],
  ])('that holds %s is refused with the cause', async (name, cause) => {
    await expect(readMatrix(join(REAL, 'arrays', `${name}.npy`))).rejects.toThrow(cause);
  });

  it('gives any of its rows, whatever its type and order', async () => {
    const { write, at } = workspace();
    await fc.assert(
      fc.asyncProperty(matrices, layouts, fc.array(fc.nat()), async (rows, layout, picks) => {
        write('a.npy', npy(rows, layout));
        const wanted = picks.map((pick) => pick % rows.length);
        const expected = wanted.toSorted((a, b) => a - b).map((row) => rows[row]);
        expect(await read(at('a.npy'), wanted)).toEqual(expected);
      }),
    );
  });

  it('is known to be truncated, wherever it is cut', async () => {
    const { write, at } = workspace();
    await fc.assert(
      fc.asyncProperty(matrices, layouts, fc.nat(), async (rows, layout, cut) => {
        const bytes = npy(rows, layout);
        const length = cut % bytes.length;
        write('a.npy', bytes.subarray(0, length));
        if (length < 128) await expect(readMatrix(at('a.npy'))).rejects.toThrow(/truncated/);
        else expect((await readMatrix(at('a.npy'))).missing).toBe(bytes.length - length);
      }),
    );
  });

  it.each([false, true])('is read a span at a time (by column: %s)', async (byColumn) => {
    const rows = Array.from({ length: 600 }, (_, row) => Array.from({ length: 512 }, (_, i) => row - i));
    const { at } = workspace({ 'a.npy': npy(rows, { bytes: 8, byColumn }) });
    expect(await spansOf(at('a.npy'), [1, 300, 598, 599])).toHaveLength(2);
    expect(await read(at('a.npy'), [1, 300, 598, 599])).toEqual([rows[1], rows[300], rows[598], rows[599]]);
  });

  it('with more dimensions than the limit is refused', async () => {
    const { at } = workspace({ 'a.npy': npy([Array(16_385).fill(1)]) });
    await expect(readMatrix(at('a.npy'))).rejects.toThrow(/limit is 16384/);
  });
});
