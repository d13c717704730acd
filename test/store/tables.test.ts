import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openStore } from '../../src/store';
import { program, scratchDirectory, start } from './program';

function freshStore() {
  const store = openStore(scratchDirectory());
  onTestFinished(() => store.close());
  return store;
}

test('any plain value comes back as it went in', async () => {
  const table = freshStore().cache.table('values');
  const anything = fc.anything({ withMap: true, withSet: true, stringUnit: 'binary' });
  const arrays = fc.tuple(fc.uint8Array(), fc.float32Array(), fc.int32Array(), fc.float64Array());
  await fc.assert(
    fc.asyncProperty(fc.string(), anything, arrays, async (key, value, typed) => {
      fc.pre(!fc.stringify(value).includes('-0'));
      await table.put(key, { value, typed });
      expect(table.get(key)).toEqual({ value, typed });
    }),
  );
});

test('__proto__ is an ordinary key, field and string', async () => {
  const table = freshStore().userData.table<object>('__proto__');
  expect(table.get('__proto__')).toBeUndefined();
  const json = '{"__proto__":{"constructor":"__proto__"}}';
  await table.put('__proto__', JSON.parse(json));
  expect(JSON.stringify(table.get('__proto__'))).toBe(json);
});

test('a typed array comes back with a buffer of its own', async () => {
  const table = freshStore().cache.table<[Uint8Array, Float32Array]>('vectors');
  await table.put('a', [Uint8Array.of(1), Float32Array.of(1, 2, 3, 4).subarray(1, 3)]);
  const vector = table.get('a')?.[1];
  expect(vector).toEqual(Float32Array.of(2, 3));
  expect(vector?.buffer.byteLength).toBe(8);
});

test('keys of any length, and tables, are kept apart', async () => {
  const { cache } = freshStore();
  const keys = ['', '\0', '空'.repeat(590), `${'x'.repeat(9000)}1`, `${'x'.repeat(9000)}2`];
  await Promise.all(keys.map((key, place) => cache.table('a').put(key, place)));
  await cache.table('a').remove(keys[3]);
  expect(keys.map((key) => cache.table('a').get(key))).toEqual([0, 1, 2, undefined, 4]);
  expect(cache.table('b').get('')).toBeUndefined();
});

test('a write that nobody waits for is seen at once, and is on disk after closing', async () => {
  const directory = scratchDirectory();
  const first = openStore(directory);
  first.cache.table('t').put('a', 1);
  expect(first.cache.table('t').get('a')).toBe(1);
  await first.close();
  const second = openStore(directory);
  expect(second.cache.table('t').get('a')).toBe(1);
  await second.close();
});

test('a transaction that throws writes nothing', async () => {
  const { userData } = freshStore();
  const table = userData.table('t');
  const earlier = table.put('a', 1);
  const work = () => {
    table.put('a', 2);
    throw new Error('stop');
  };
  expect(() => userData.transaction(work)).toThrow(/^stop$/);
  await earlier;
  expect(table.get('a')).toBe(1);
});

test.skipIf(process.platform === 'win32')('CAPTIONWALK_STORE names a private directory', async () => {
  const directory = join(scratchDirectory(), 'my.store');
  vi.stubEnv('CAPTIONWALK_STORE', directory);
  onTestFinished(() => void vi.unstubAllEnvs());
  await openStore().close();
  const modes = ['.', 'cache', 'user-data'].map((name) => statSync(join(directory, name)).mode & 0o777);
  expect(modes).toEqual([0o700, 0o700, 0o700]);
});

test.skipIf(process.platform === 'win32')('the cache can be deleted while in use', async () => {
  const directory = scratchDirectory();
  const first = openStore(directory);
  await first.userData.table('t').put('a', 'kept');
  rmSync(join(directory, 'cache'), { recursive: true });
  await first.cache.table('t').put('a', 'lost');
  await first.close();
  const second = openStore(directory);
  expect([second.userData.table('t').get('a'), second.cache.table('t').get('a')]).toEqual([
    'kept',
    undefined,
  ]);
  await second.close();
});

test('processes that start together share a store and lose no write', async () => {
  const directory = scratchDirectory();
  const counter = program(`
    const store = openStore(args[0]);
    const table = store.userData.table('t');
    for (let i = 0; i < 100; i++) {
      store.userData.transaction(() => table.put('count', (table.get('count') ?? 0) + 1));
      await store.cache.table('t').put(args[1], i);
    }
    await store.close();`);
  const names = ['a', 'b', 'c'];
  const ends = await Promise.all(names.map((name) => start([counter, directory, name]).ended));
  for (const end of ends) expect(end).toEqual({ status: 0, signal: null, output: '', errors: '' });
  const store = openStore(directory);
  expect(store.userData.table('t').get('count')).toBe(300);
  expect(names.map((name) => store.cache.table('t').get(name))).toEqual([99, 99, 99]);
  await store.close();
});

test('opening the store again and again does not disturb a process that is writing', async () => {
  const directory = scratchDirectory();
  const writer = program(`
    const { userData } = openStore(args[0]);
    const table = userData.table('t');
    for (let i = 0; i < 1000; i++) userData.transaction(() => table.put('count', (table.get('count') ?? 0) + 1));
    console.log(table.get('count'));`);
  const { child, ended } = start([writer, directory]);
  while (child.exitCode === null && child.signalCode === null) {
    await openStore(directory).close();
    await new Promise((resolve) => setImmediate(resolve));
  }
  expect(await ended).toMatchObject({ output: '1000', errors: '' });
});

test('tables keep their values and pending writes when the cache sheds its memory', async () => {
  const store = openStore(scratchDirectory());
  const table = store.cache.table('t');
  await table.put('a', 1);
  const pending = table.put('b', 2);
  store.shed();
  await pending;
  store.shed();
  expect(table.values()).toEqual([1, 2]);
  await store.close();
  store.shed();
});
