import { existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { drawPicture, makeCollection } from '../fixtures/pictures';
import { indexedCollection, termsIn, workspace } from '../fixtures/workspace';
import { start } from '../store/program';
import { until } from './victims';

const command = (store, ...args) => start([resolve('dist/cli.js'), ...args, '--store', store]).ended;
const suggested = async (engine) => termsIn(await engine.suggest('sun-9.png', { top: 3 })).sort();

test('two windows and the command line index, edit, undo and decide in one folder at once', async () => {
  const space = workspace();
  const { folder, store } = space;
  await makeCollection(folder);
  const [one, two] = [space.open(), space.open()];
  const [indexed] = await Promise.all([
    command(store, 'index', folder, '--preset', 'offline', '--json'),
    one.settled(),
    two.settled(),
  ]);
  expect(JSON.parse(indexed.output)).toMatchObject({ items: 33, problems: [] });
  expect([await suggested(one), await suggested(two)]).toEqual(Array(2).fill(['circle', 'red', 'sun']));

  // Each keyword is either in the file or refused with a reason: none is lost in silence.
  const before = space.read('sea-1.txt');
  const add = async (engine, word) => {
    const { refused } = await engine.edit({ edits: [{ files: ['sea-1.png'], add: [word] }] });
    for (const { message } of refused) expect(message).toMatch('Try again');
    return refused.length > 0 ? [] : word;
  };
  const [edited, ...words] = await Promise.all([
    command(store, 'edit', folder, 'sea-1.png', '--add', 'third', '--json'),
    ...[0, 1, 2, 3, 4, 5].map((n) => add(n % 2 ? one : two, `word${n}`)),
  ]);
  const added = [...words.flat(), ...(edited.output ? ['third'] : [])];
  expect(space.read('sea-1.txt').trim().split(', ').slice(3).sort()).toEqual(added.sort());

  expect((await command(store, 'undo', folder, '--json')).output).toBe('{"file":"sea-1.png"}');
  for (let n = 1; n < added.length; n++)
    expect(await (n % 2 ? one : two).undo()).toMatchObject({ restored: ['sea-1.png'], refused: [] });
  expect(space.read('sea-1.txt')).toBe(before);

  await one.setRules('', { never: ['red'] });
  await one.dismiss('sun-9.png', 'circle');
  await until(async () => {
    const terms = await suggested(two);
    expect(terms.filter((term) => ['circle', 'red', 'sun'].includes(term))).toEqual(['sun']);
  });
});

test.skipIf(process.platform === 'win32')(
  'clearing the cache under a running engine has it index again, and keeps all user data',
  async () => {
    const { engine, store, read } = await indexedCollection();
    const before = read('sea-1.txt');
    await engine.edit({ edits: [{ files: ['sea-1.png'], add: ['boat'] }] });
    await engine.setRules('', { never: ['wip'] });
    await engine.dismiss('sea-9.png', 'waves');
    await engine.logSearch('one', { like: ['sun-1.png'], rounds: [{ right: ['sun-2.png'], wrong: [] }] });
    const decided = () => Promise.all([engine.rules(), engine.items(['sea-9.png']), engine.searchLog()]);
    await engine.settled();
    const decisions = await decided();

    expect(await command(store, 'clear-cache')).toMatchObject({
      status: 0,
      errors: expect.stringMatching('^Cleared'),
    });
    await until(() => expect(existsSync(join(store, 'cache/data.mdb'))).toBe(true));
    expect(await decided()).toEqual(decisions);
    expect(await engine.status()).toMatchObject({ phase: 'ready', total: 33 });
    expect(await suggested(engine)).toEqual(['circle', 'red', 'sun']);
    while ((await engine.history()).undo) expect((await engine.undo()).refused).toEqual([]);
    expect(read('sea-1.txt')).toBe(before);
  },
);

test.skipIf(process.platform === 'win32')(
  'a cache that is deleted while indexing is made again',
  async () => {
    const space = workspace();
    await makeCollection(space.folder);
    const engine = space.open();
    await engine.focus('sun-1.png');
    rmSync(join(space.store, 'cache'), { recursive: true, maxRetries: 5 });
    await engine.settled();
    await until(() => expect(existsSync(join(space.store, 'cache/data.mdb'))).toBe(true));
    expect(await suggested(engine)).toEqual(['circle', 'red', 'sun']);
    expect(await engine.problems()).toEqual([]);
  },
);

test('a directory named cache that is not ours is left alone', async () => {
  const space = workspace({ 'cache/mine.png': await drawPicture('sun', 1) });
  expect(await command(space.folder, 'clear-cache')).toMatchObject({
    status: 0,
    errors: 'There is no cache.\n',
  });
  expect(existsSync(space.at('cache/mine.png'))).toBe(true);
});
