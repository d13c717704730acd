import { copyFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, it, onTestFinished } from 'vitest';
import { contentOf, digestOf } from '../../src/engine/indexer/content-key';
import { meaningsIn } from '../../src/engine/indexer/meaning-calls';
import { findModel } from '../../src/engine/model';
import { openStore } from '../../src/store/index';
import { PreferenceStore } from '../../src/user-data/preferences';
import { Reviews } from '../../src/user-data/reviews';
import { SearchLog } from '../../src/user-data/search-log';
import { drawPicture } from '../fixtures/pictures';
import { rawFile } from '../fixtures/raw-files';
import { writeTinyModels } from '../fixtures/seeded-meanings';
import { workspace } from '../fixtures/workspace';

const SENSOR_BYTES = 20_000;

async function shot(seed: number) {
  const preview = await sharp(await drawPicture('sea', seed))
    .jpeg()
    .toBuffer();
  const head = rawFile({ previews: [preview], sensorBytes: SENSOR_BYTES });
  return Buffer.concat([head, Buffer.alloc(SENSOR_BYTES)]);
}

it('keys a RAW file by its preview and not by its sensor data', async () => {
  const { at } = workspace({ 'a.nef': await shot(1), 'b.nef': await shot(2) });
  const rotten = workspace({ 'a.nef': (await shot(1)).fill(1, statSync(at('a.nef')).size - 10) });
  const paths = [at('a.nef'), at('b.nef'), rotten.at('a.nef')];
  const [a, b, same] = await Promise.all(paths.map(async (path) => (await contentOf(path)).content));
  expect([a === b, a === same]).toEqual([false, true]);
});

it("keeps a RAW file's dismissals when another program moves it", async () => {
  const { at, open } = workspace({ 'a.nef': await shot(1) });
  const engine = open();
  await engine.settled();
  await engine.dismiss('a.nef', 'sea');
  renameSync(at('a.nef'), at('moved.nef'));
  await engine.refresh(['a.nef', 'moved.nef']);
  await engine.settled();
  expect(await engine.items()).toMatchObject([{ file: 'moved.nef', dismissed: ['sea'] }]);
});

it('gives a meaning to a RAW file that the cache knows by the hash of all its bytes', async () => {
  const space = workspace({ 'a.nef': await shot(1) });
  const modelFolder = join(space.root, 'models');
  writeTinyModels(modelFolder);
  const store = openStore(space.store);
  const item = { file: 'a.nef', content: await digestOf(space.at('a.nef')) };
  new PreferenceStore(store.userData, space.folder).dismiss([item], 'sea', true);
  await store.close();
  await space.open({ preset: 'default', modelFolder }).settled();
  const { model } = await findModel('siglip2-base', { modelFolder });
  const after = openStore(space.store);
  onTestFinished(() => after.close());
  expect(meaningsIn(after, model.cacheKey, 'items').get(item.content)).toBeDefined();
});

describe("what was stored under the hash of all a RAW file's bytes", () => {
  /** One file has a dismissal, one a review mark, and one a mark in a search. */
  async function noted() {
    const names = ['a.nef', 'b.nef', 'c.nef'];
    const space = workspace({ 'plain.nef': await shot(9) });
    for (const [seed, name] of names.entries()) space.write(name, await shot(seed));
    const [a, b, c] = await Promise.all(
      names.map(async (file) => ({
        file,
        content: await digestOf(space.at(file)),
        keywords: [],
        sentences: [],
      })),
    );
    const store = openStore(space.store);
    new PreferenceStore(store.userData, space.folder).dismiss([a], 'sea', true);
    new Reviews(store.userData, space.folder).request([b]);
    new SearchLog(store.userData, space.folder, new Map([[c.file, c]])).put('one', {
      rounds: [{ right: [c.file], wrong: [] }],
    });
    await store.close();
    const move = () => {
      for (const name of names) renameSync(space.at(name), space.at(`moved ${name}`));
      copyFileSync(space.at('moved a.nef'), space.at('z copy.nef'));
    };
    return { ...space, move };
  }

  it.each([
    ['before it is indexed', false],
    ['after it was indexed', true],
  ])('finds the file and its copy when it is moved %s', async (_, isIndexed) => {
    const { open, move } = await noted();
    if (isIndexed) {
      const first = open();
      await first.settled();
      await first.close();
    }
    move();
    const engine = open();
    await engine.settled();
    const items = await engine.items();
    expect(items.map(({ file, dismissed, unreviewed }) => [file, dismissed, unreviewed]).sort()).toEqual([
      ['moved a.nef', ['sea'], false],
      ['moved b.nef', [], true],
      ['moved c.nef', [], false],
      ['plain.nef', [], false],
      ['z copy.nef', ['sea'], false],
    ]);
    expect(await engine.searchLog()).toMatchObject([{ rounds: [{ right: ['moved c.nef'] }] }]);
  });
});
