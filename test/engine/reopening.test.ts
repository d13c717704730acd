import { linkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { ScanCache } from '../../src/scan/scan-cache';
import { indexedCollection, termsIn, workspace } from '../fixtures/workspace';

const captionsIn = async (engine) => (await engine.items()).map(({ file, keywords }) => [file, ...keywords]);

it('answers the same after reopening, with its review marks, and also without its cache', async () => {
  const { engine, open, store } = await indexedCollection();
  const { file } = (await engine.items()).find(({ keywords }) => keywords.length === 0);
  await engine.edit({ edits: [{ files: [file], add: ['guess'] }], suggested: true });
  async function answersOf(opened) {
    await opened.settled();
    const answers = [
      await opened.items(),
      termsIn(await opened.suggest(file)),
      await opened.select({ where: 'unreviewed' }),
    ];
    await opened.close();
    return answers;
  }
  const before = await answersOf(engine);
  expect(before[2]).toEqual([file]);
  expect(await answersOf(open())).toEqual(before);
  expect(await answersOf(open())).toEqual(before);
  rmSync(join(store, 'cache', 'blobs'), { recursive: true });
  expect(await answersOf(open())).toEqual(before);
});

it('lists what is on disk also if another process replaces the remembered scan while it opens', async () => {
  const space = workspace({ 'a.png': 'pixels', 'a.txt': 'fox', 'b.png': 'pixels', 'c.png': 'pixels' });
  async function visit() {
    const engine = space.open({ captionsOnly: true });
    return captionsIn(engine).finally(engine.close);
  }
  await visit();
  const get = vi.spyOn(ScanCache.prototype, 'get');
  onTestFinished(() => get.mockRestore());
  space.write('a.txt', 'owl');
  space.remove('b.png');
  await visit();
  get.mockReturnValueOnce(get.mock.results[0].value);
  expect(await visit()).toEqual([['a.png', 'owl'], ['c.png']]);
});

it('takes in a branch switch as one change, and answers all the while', async () => {
  const space = workspace({ 'kept.png': 'pixels' });
  const stems = Array.from({ length: 600 }, (_, number) => `${number % 3}/${number}`);
  function checkOut(keyword, directories) {
    for (const directory of '012') space.remove(directory);
    for (const stem of stems.filter((each) => directories.includes(each[0]))) {
      space.write(`${stem}.txt`, keyword);
      linkSync(space.at('kept.png'), space.at(`${stem}.png`));
    }
  }
  const changed = stems.flatMap((stem) => [`${stem}.txt`, `${stem}.png`]);
  checkOut('fox', '01');
  const engine = space.open({ captionsOnly: true });
  const counts = async () => (await engine.lookUp(['fox', 'hen'])).map(({ count }) => count).join();
  expect(await counts()).toBe('400,0');

  checkOut('hen', '12');
  let isTakenIn = false;
  const seen = new Set();
  void engine.refresh(changed).finally(() => {
    isTakenIn = true;
  });
  while (!isTakenIn) seen.add(await counts().finally(() => setTimeout(1)));
  expect([...seen.add(await counts())]).toEqual(['400,0', '0,400']);
  expect([(await engine.status()).items, await engine.problems()]).toEqual([401, []]);

  checkOut('fox', '01');
  await engine.refresh(changed);
  expect(await counts()).toBe('400,0');
});
