import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startEngine } from '../../src/engine/process/thread';
import { fromBytes, pack, toBytes, unpack } from '../../src/protocol/transport';
import { workspace } from '../fixtures/workspace';

const names = (count: number) => Array.from({ length: count }, (_, number) => `写真 ${number}.png`);
const count = fc.oneof(fc.nat(9000), fc.constantFrom(0, 2000, 2001, 4000));

test('long lists arrive whole and in order, in short slices with a pause before each', async () => {
  await fc.assert(
    fc.asyncProperty(count, count, fc.boolean(), async (changed, refused, isList) => {
      const answer = isList
        ? names(changed)
        : { changed: names(changed), refused: names(refused), batch: 'b' };
      const reply = structuredClone(pack(answer));
      expect(JSON.stringify(reply.value).length).toBeLessThan(70_000);
      for (const { rows } of reply.slices) expect(rows.length).toBeLessThan(40_000);
      let pauses = 0;
      expect(await unpack(reply, async () => pauses++)).toEqual(answer);
      expect(pauses).toBe(reply.slices.length);
    }),
    { numRuns: 25 },
  );
});

test('an argument or an answer that is undefined stays so', async () => {
  expect(fromBytes(toBytes(['a', undefined, 3]))).toEqual(['a', undefined, 3]);
  expect(await unpack(pack(undefined))).toBeUndefined();
});

test('a long list crosses from the worker whole, for a program and for a page', async () => {
  const files = names(2500).sort();
  const space = workspace(Object.fromEntries(files.map((file) => [file, ''])));
  const engine = space.open({ captionsOnly: true }, {}, startEngine);
  expect((await engine.items()).map(({ file }) => file)).toEqual(files);
  const relayed = await engine.relay('list', toBytes([{ sort: undefined }]));
  expect(relayed).toMatchObject({ value: { files: [] }, slices: [{ field: 'files' }, { field: 'files' }] });
  expect(await unpack(relayed)).toEqual(await engine.list());
  await expect(engine.relay('items', toBytes([['none.png']]))).rejects.toThrow('none.png');
});
