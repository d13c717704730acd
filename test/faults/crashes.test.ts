import { readdirSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { startEngine } from '../../src/engine/process/thread';
import { drawPicture, makeCollection } from '../fixtures/pictures';
import { indexedCollection, termsIn, workspace } from '../fixtures/workspace';
import { start } from '../store/program';
import { children, running, survivors, until, workers } from './victims';

const SUN = ['circle', 'red', 'sun'];
const suggested = async (engine) => termsIn(await engine.suggest('sun-9.png', { top: 3 })).sort();

async function collection() {
  const space = workspace();
  await makeCollection(space.folder);
  return space;
}

describe.skipIf(process.platform === 'win32')('after a crash', () => {
  test('of the worker, calls under way fail, and it comes back paused and with its directories', async () => {
    const space = await collection();
    space.write('.hidden/a.png', await drawPicture('sea', 50));
    const threads = workers();
    const statuses = [];
    const engine = space.open({}, { status: (status) => statuses.push(status) }, startEngine);
    await engine.pause();
    await engine.startFrom('.hidden');
    const [indexer] = running('indexer');

    process.kill(indexer, 'SIGSTOP');
    const underWay = expect(engine.rules()).rejects.toThrow('The worker thread stopped.');
    await engine.status();
    await threads[0].terminate();
    process.kill(indexer, 'SIGCONT');
    await underWay;

    expect(await engine.settled()).toMatchObject({ phase: 'paused', items: 34 });
    expect(statuses).toContainEqual(
      expect.objectContaining({ phase: 'scanning', message: 'The worker thread stopped.' }),
    );
    expect(statuses.map(({ phase }) => phase)).not.toContain('failed');
    await until(() => expect(survivors([indexer])).toEqual([]));
  });

  test('of the indexer in a batch, the edit is not made again, and undo takes back its part', async () => {
    const picture = await drawPicture('sun', 1);
    const names = Array.from({ length: 2000 }, (_, index) => `${index}`);
    const space = workspace(
      Object.fromEntries(
        names.flatMap((name) => [
          [`${name}.png`, picture],
          [`${name}.txt`, 'fox\n'],
        ]),
      ),
    );
    const indexers = children('indexer');
    const engine = space.open({ captionsOnly: true });
    const files = await engine.select({});
    const watcher = watch(space.folder, (_, name) => name?.endsWith('.txt') && indexers[0].kill('SIGKILL'));
    const edit = engine.edit({ edits: [{ files, add: ['snow'] }] }).finally(() => watcher.close());
    await expect(edit).rejects.toThrow(/indexer process stopped \(SIGKILL\).*undo/);

    const edited = await engine.select({ where: 'snow' });
    expect(edited.length).toBeGreaterThan(0);
    expect(edited.length).toBeLessThan(names.length);
    expect((await engine.undo()).restored.sort()).toEqual(edited.sort());
    expect(new Set(names.map((name) => space.read(`${name}.txt`)))).toEqual(new Set(['fox\n']));
    expect(readdirSync(space.folder)).toHaveLength(2 * names.length);
  });

  test('of the indexer at rest, a program that had final answers gets the same again', async () => {
    const indexers = children('indexer');
    const { engine } = await indexedCollection();
    const before = await engine.suggest('sun-9.png');
    indexers[0].kill('SIGKILL');
    await until(() => expect(indexers.length).toBe(2));
    expect(await engine.suggest('sun-9.png')).toEqual(before);
  });

  test('of the analyst, the collection is linked and tuned all the same', async () => {
    const analysts = children('analyst', 1);
    const { engine } = await indexedCollection();
    expect(analysts[0].signalCode).toBe('SIGKILL');
    expect(await suggested(engine)).toEqual(SUN);
  });

  test('of an extractor, its pictures are looked at by another', async () => {
    const engine = (await collection()).open();
    const extractor = await until(() => running('extractor')[0] ?? expect.unreachable());
    process.kill(extractor, 'SIGKILL');
    await engine.settled();
    expect(await engine.problems()).toEqual([]);
    expect((await engine.items()).filter(({ indexed }) => indexed)).toHaveLength(33);
  });

  test('upon crash, the engine gives up and says so, until it is resumed', async () => {
    const indexers = children('indexer', Number.POSITIVE_INFINITY);
    const status = vi.fn();
    const engine = (await collection()).open({}, { status });
    const message = /indexer process stopped \(SIGKILL\)\. Starting again 3 times did not help/;
    await expect(engine.settled()).rejects.toThrow(message);
    await expect(engine.items()).rejects.toThrow('indexer process stopped');
    await until(() =>
      expect(status.mock.lastCall[0]).toMatchObject({
        phase: 'failed',
        message: expect.stringMatching(message),
      }),
    );
    expect(indexers.length).toBe(4);

    indexers.doomed = 0;
    await engine.resume();
    expect(await engine.settled()).toMatchObject({ phase: 'ready', items: 33 });
  });
});

test('a failure that is no crash is not tried again', async () => {
  const indexers = children('indexer');
  const space = workspace();
  writeFileSync(join(space.root, 'file'), '');
  await expect(space.open({ store: join(space.root, 'file/store') }).settled()).rejects.toThrow(
    'cannot be used',
  );
  expect(indexers.length).toBe(1);
});

test('a worker that runs out of memory is started again, and its host lives', async () => {
  const { root, folder, store } = workspace({ 'a.png': await drawPicture('sun', 1), 'a.txt': 'fox\n' });
  const host = join(root, 'host.js');
  writeFileSync(
    host,
    `const threads = require('worker_threads'), { Worker } = threads;
     threads.Worker = function () {
       threads.Worker = Worker;
       const hoard = 'for (const all = []; ; ) all.push(new Array(1000).fill(0))';
       return new Worker(hoard, { eval: true, resourceLimits: { maxOldGenerationSizeMb: 32 } });
     };
     const engine = require(process.cwd() + '/dist/library').startEngine(${JSON.stringify({ folder, store, captionsOnly: true })});
     engine.items().catch(({ message }) => console.log(message))
       .then(() => engine.items()).then(([item]) => console.log(item.keywords[0])).then(engine.close);`,
  );
  expect(await start([host]).ended).toMatchObject({
    status: 0,
    output: 'The worker thread ran out of memory.\nfox',
  });
});
