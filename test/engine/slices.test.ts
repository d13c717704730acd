import { expect, test } from 'vitest';
import { joined, sliced } from '../../src/engine/process/slices';
import { fromBytes, toBytes } from '../../src/protocol/json-bytes';

const names = (count: number) => Array.from({ length: count }, (_, number) => `${number}.png`);

/** The two ends, with a copy of each message in between, as between threads. */
function across(engine) {
  const worker = sliced(engine);
  const sizes: number[] = [];
  const carry = (message) => {
    sizes.push(JSON.stringify(message ?? null).length);
    return structuredClone(message);
  };
  const remote = {
    answer: (method, args) => worker.answer(method, args).then(carry),
    more: (id) => worker.more(id).then(carry),
  };
  return { engine: joined(remote), sizes };
}

test('long lists arrive whole and in order, in short messages, also when two are under way', async () => {
  const result = { changed: names(20_001), refused: names(3), batch: 'b' };
  const { engine, sizes } = across({ edit: async () => result, select: async () => names(9000) });
  expect(await Promise.all([engine.edit({ edits: [] }), engine.select({})])).toEqual([result, names(9000)]);
  expect(Math.max(...sizes)).toBeLessThan(30_000);
});

test('a relayed question keeps an argument or an answer that is undefined, and its error', async () => {
  const { engine } = across({
    complete: async (path, offset = 7) => [path, offset],
    focus: async () => undefined,
    items: () => Promise.reject(new Error('No such item.')),
  });
  expect(fromBytes(await engine.relay('complete', toBytes(['写真', undefined])))).toEqual(['写真', 7]);
  expect(fromBytes(await engine.relay('focus', toBytes([])))).toBeUndefined();
  await expect(engine.relay('items', toBytes([]))).rejects.toThrow('No such item.');
});
