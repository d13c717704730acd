import { renameSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { startEngine } from '../../src/engine/process/thread';
import { drawPicture, makeCollection } from '../fixtures/pictures';
import { indexedCollection, termsIn, workspace } from '../fixtures/workspace';

describe('indexing', () => {
  it('counts items, captions and terms, and looks at no picture twice', async () => {
    const { engine, open } = await indexedCollection();
    expect(await engine.status()).toMatchObject({
      phase: 'ready',
      total: 33,
      items: 33,
      captioned: 24,
      terms: 9,
    });
    const reopened = open();
    expect(await reopened.settled()).toMatchObject({ total: 0, items: 33 });
    expect(await reopened.suggest('sea-9.png')).toEqual(await engine.suggest('sea-9.png'));
  });

  it('names a broken picture, goes on with the rest, and forgets the problem once it is mended', async () => {
    const picture = await drawPicture('sun', 1);
    const space = workspace({ 'good.png': picture, 'cut.png': picture.subarray(0, 300), 'cut.txt': 'sun' });
    const engine = space.open();
    await engine.settled();
    expect(await engine.problems()).toEqual([
      { file: 'cut.png', path: 'cut.png', message: expect.any(String) },
    ]);
    expect(termsIn(await engine.suggest('good.png'))).toEqual(['sun']);
    space.write('cut.png', picture);
    await engine.refresh(['cut.png']);
    await engine.settled();
    expect(await engine.problems()).toEqual([]);
  });

  it('answers while paused, looks at the picture in front of the user, and resumes', async () => {
    const space = workspace();
    await makeCollection(space.folder);
    const engine = space.open();
    await engine.pause();
    expect(await engine.settled()).toMatchObject({ phase: 'paused', done: 0, total: 33 });
    expect(termsIn(await engine.suggest('sea-9.png', { text: 'waves', top: 2 })).sort()).toEqual([
      'blue',
      'sea',
    ]);
    expect(await engine.focus('sun-1.txt')).toMatchObject({ file: 'sun-1.png', indexed: true });
    await engine.resume();
    expect(await engine.settled()).toMatchObject({ phase: 'ready', done: 33 });
  });

  it.each(['offline', 'paper'])(
    'answers as a fresh index does after changes on disk (%s)',
    async (preset) => {
      const { engine, ...space } = await indexedCollection({ preset });
      space.write('new/sea.png', await drawPicture('sea', 40));
      space.write('new/sea.txt', 'sea, storm');
      space.write('sun-2.png', await drawPicture('grass', 41));
      space.remove('grass-1.png');
      renameSync(space.at('sea-10.png'), space.at('moved.png'));
      await engine.refresh(['new', 'sun-2.png', 'grass-1.png', 'sea-10.png', 'moved.png']);
      await engine.settled();
      const fresh = space.open({ preset, store: `${space.store}-fresh` });
      await fresh.settled();
      expect(await engine.items()).toEqual(await fresh.items());
      expect(await engine.suggest('moved.png')).toEqual(await fresh.suggest('moved.png'));
    },
  );

  it('takes in a new picture by itself, with nobody waiting for it', async () => {
    const { engine, write } = await indexedCollection();
    write('late.png', await drawPicture('grass', 50));
    await engine.refresh(['late.png']);
    await vi.waitFor(async () => expect((await engine.items(['late.png']))[0].indexed).toBe(true), 30_000);
    expect(termsIn(await engine.suggest('late.png', { top: 3 })).sort()).toEqual([
      'green',
      'stripes',
      'tall grass',
    ]);
  });

  it('says so when the folder is missing', async () => {
    const space = workspace();
    await expect(space.open({ folder: space.at('nowhere') }).settled()).rejects.toThrow(/no folder/);
  });

  it('serves the same API from a worker thread, with events and errors', async () => {
    const space = workspace();
    await makeCollection(space.folder);
    const phases = [];
    const engine = space.open({}, { status: ({ phase }) => phases.push(phase) }, startEngine);
    await engine.settled();
    expect(termsIn(await engine.suggest('sun-9.png', { top: 3 })).sort()).toEqual(['circle', 'red', 'sun']);
    expect(await engine.thumbnail('sun-9.png', 32)).toMatch(/^data:image\/webp;base64,/);
    await expect(engine.suggest('absent.png')).rejects.toThrow(/not an item/);
    await vi.waitFor(() => expect(phases.at(-1)).toBe('ready'), 30_000);
  });
});
