import { createHash } from 'node:crypto';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { open } from 'lmdb';
import { describe, expect, test } from 'vitest';
import { openStore } from '../../src/store';
import { program, scratchDirectory, start } from './program';

async function filledStore() {
  const directory = scratchDirectory();
  const store = openStore(directory);
  for (let i = 0; i < 2000; i++) {
    store.cache.table('t').put(`${i}`, 'cached'.repeat(20));
    store.userData.table('t').put(`${i}`, 'mine'.repeat(20));
  }
  await store.close();
  return directory;
}

/** In a process of its own, since a fault that went unnoticed would kill it. */
async function reopen(directory: string) {
  const reader = program(`
    try {
      const store = openStore(args[0]);
      const count = (part) => [...Array(2000).keys()].filter((i) => part.table('t').get(String(i))).length;
      await store.cache.table('t').put('new', 'works');
      console.log(count(store.cache), count(store.userData), store.cache.table('t').get('new'));
      await store.close();
    } catch (error) {
      console.log(error.message);
    }`);
  return (await start([reader, directory]).ended).output;
}

const noise = (outputLength: number) => createHash('shake256', { outputLength }).digest();
const quarter = (bytes: Buffer) => Math.floor(bytes.length / 4);

describe.each<[string, (bytes: Buffer) => Buffer]>([
  ['is all noise', (bytes) => noise(bytes.length)],
  ['was cut short', (bytes) => bytes.subarray(0, quarter(bytes))],
  ['was emptied', () => Buffer.alloc(0)],
  ['has noise in the middle', (bytes) => bytes.fill(noise(9999), quarter(bytes), 2 * quarter(bytes))],
  ['ends in zeros', (bytes) => bytes.fill(0, quarter(bytes))],
])('a file that %s', (_, damage) => {
  async function damaged(part: string) {
    const directory = await filledStore();
    const path = join(directory, part, 'data.mdb');
    const bytes = damage(readFileSync(path));
    writeFileSync(path, bytes);
    return { directory, path, bytes };
  }

  test('is rebuilt if it is the cache, and the user data stays', async () => {
    expect(await reopen((await damaged('cache')).directory)).toBe('0 2000 works');
  });

  test('is named and left alone if it is user data', async () => {
    const { directory, path, bytes } = await damaged('user-data');
    expect(await reopen(directory)).toMatch(/user-data are damaged/);
    expect(readFileSync(path).equals(bytes)).toBe(true);
  });
});

async function setVersion(path: string, version: string) {
  const lmdb = open({ path, encoding: 'binary', keyEncoding: 'binary', overlappingSync: false });
  await lmdb.put(Buffer.from('version'), Buffer.from(version));
  await lmdb.close();
}

test('a cache of another version is rebuilt', async () => {
  const directory = await filledStore();
  await setVersion(join(directory, 'cache'), '2');
  expect(await reopen(directory)).toBe('0 2000 works');
});

test('user data of a newer version is refused and left alone', async () => {
  const directory = await filledStore();
  await setVersion(join(directory, 'user-data'), '2');
  const path = join(directory, 'user-data', 'data.mdb');
  const bytes = readFileSync(path);
  expect(await reopen(directory)).toMatch(/newer Captionwalk \(format 2\)/);
  expect(readFileSync(path).equals(bytes)).toBe(true);
});

test('a copy of a store is not taken for a damaged one', async () => {
  const copy = scratchDirectory();
  cpSync(await filledStore(), copy, { recursive: true });
  expect(await reopen(copy)).toBe('2000 2000 works');
});

test.skipIf(process.platform === 'win32')(
  'when its files cannot grow, the cache drops the write, user data reports it, and both go on',
  async () => {
    const writer = program(`
      const store = openStore(args[0]);
      const [cache, mine] = [store.cache.table('t'), store.userData.table('t')];
      cache.put('large', new Uint8Array(5e6));
      mine.put('large', new Uint8Array(5e6));
      await new Promise((resolve) => setTimeout(resolve, 10));
      const failure = await mine.put('large', new Uint8Array(5e6)).catch((error) => error.message);
      await Promise.all([cache.put('small', 1), mine.put('small', 2)]);
      console.log(cache.get('large'), cache.get('small'), mine.get('small'), failure);
      await store.close();`);
    const limited = ['-c', 'ulimit -f 1000; exec "$@"', 'sh', process.execPath, writer, scratchDirectory()];
    const { status, output } = await start(limited, 'sh').ended;
    expect(output).toMatch(/^undefined 1 2 .*user-data cannot be used/);
    expect(status).toBe(0);
  },
);
