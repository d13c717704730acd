import { existsSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { Thumbnails } from '../../src/engine/indexer/thumbnails';
import { countTokens } from '../../src/engine/queries/clip-tokens';
import { drawPicture } from '../fixtures/pictures';
import { indexedCollection, termsIn, workspace } from '../fixtures/workspace';

describe('the workbench', () => {
  it('lists by name as people count, by date and by keywords, and follows new items', async () => {
    const space = workspace({
      'img10.jpg': 'x',
      'img10.txt': 'a, b',
      'Img2.jpg': 'x',
      'img1.jpg': 'x',
      'img1.txt': 'a',
    });
    utimesSync(space.at('img1.jpg'), 1, 1);
    const engine = space.open({ captionsOnly: true });
    await engine.markUnreviewed(['img1.jpg']);
    expect(await engine.list()).toEqual({
      files: ['img1.jpg', 'Img2.jpg', 'img10.jpg'],
      captioned: 2,
      unreviewed: 1,
    });
    expect((await engine.list({ sort: 'date' })).files.at(-1)).toBe('img1.jpg');
    expect((await engine.list({ sort: 'keywords', reverse: true, where: 'a' })).files).toEqual([
      'img10.jpg',
      'img1.jpg',
    ]);
    expect(await engine.terms()).toContainEqual({ term: 'a', count: 2 });
    space.write('img3.jpg', 'x');
    space.remove('Img2.jpg');
    await engine.refresh(['img3.jpg', 'Img2.jpg']);
    expect((await engine.list()).files).toEqual(['img1.jpg', 'img3.jpg', 'img10.jpg']);
  });

  it('lists by likeness, and suggests for a group', async () => {
    const { engine } = await indexedCollection();
    const { files } = await engine.list({ sort: { like: 'sea-9.png' } });
    expect(files[0]).toBe('sea-9.png');
    expect(files.slice(1, 4).map((file) => file.split('-')[0])).toEqual(['sea', 'sea', 'sea']);
    const { keywords, suggestions } = await engine.group(['sea-1.png', 'sea-9.png', 'sea-10.png'], 3);
    expect(keywords).toContainEqual({ term: 'sea', count: 1 });
    expect(termsIn(suggestions)).toContain('sea');
    expect(await engine.countTokens('a photo of a cat')).toBe(5);
  });

  it('trashes an item, and brings it back with its notes after a restart', async () => {
    const space = workspace({ 'd/a.jpg': 'picture', 'd/a.txt': 'cat', 'b.jpg': 'other' });
    const engine = space.open({ captionsOnly: true });
    await engine.markUnreviewed(['d/a.jpg']);
    await engine.dismiss('d/a.jpg', 'dog');
    const { moves } = await engine.relocate(['d/a.jpg'], 'trash');
    expect(moves[0].to.startsWith(join(space.store, 'trash'))).toBe(true);
    expect([existsSync(moves[0].to), readdirSync(space.at('d'))]).toEqual([true, []]);
    expect((await engine.list()).files).toEqual(['b.jpg']);
    await engine.close();
    const later = space.open({ captionsOnly: true });
    expect(await later.undo()).toMatchObject({ restored: ['d/a.jpg'], refused: [] });
    const item = { keywords: ['cat'], unreviewed: true, dismissed: ['dog'] };
    expect(await later.items(['d/a.jpg'])).toMatchObject([item]);
    await later.relocate(['d/a.jpg'], { directory: space.at('new/er') });
    expect(await later.items(['new/er/a.jpg'])).toMatchObject([item]);
    await later.undo();
    expect((await later.list()).files).toEqual(['b.jpg', 'd/a.jpg']);
  });

  it('shows a changed picture anew, and says why one cannot be shown', async () => {
    const space = workspace({ 'a.png': await drawPicture('sea', 1), 'b.png': '' });
    const engine = space.open({ captionsOnly: true });
    const first = await engine.thumbnail('a.png', 20);
    expect((await sharp(Buffer.from(first.split(',')[1], 'base64')).metadata()).width).toBeLessThanOrEqual(
      20,
    );
    space.write('a.png', await drawPicture('sun', 1));
    expect(await engine.thumbnail('a.png', 20)).not.toBe(first);
    await expect(engine.thumbnail('b.png', 128)).rejects.toThrow('empty');
  });
});

describe('thumbnails', () => {
  it('are made once, the newest request first', async () => {
    const names = Array.from({ length: 300 }, (_, number) => `${number}.png`);
    const { at } = workspace(Object.fromEntries(names.map((name) => [name, 'x'])));
    const [made, stored] = [[], new Map()];
    const table = { get: (key) => stored.get(key), put: (key, value) => stored.set(key, value) };
    const thumbnails = new Thumbnails({ table: () => table }, async (path) => Uint8Array.of(made.push(path)));
    await Promise.all([...names, '200.png'].map((name) => thumbnails.of(at(name), 256)));
    await thumbnails.of(at('5.png'), 256);
    expect(made).toHaveLength(300);
    expect(made.indexOf(at('200.png'))).toBeLessThan(made.indexOf(at('299.png')));
    expect(made.indexOf(at('299.png'))).toBeLessThan(made.indexOf(at('250.png')));
  });
});

describe('the count of CLIP tokens', () => {
  it.each([
    ['', 0],
    ['1girl, solo', 4],
    ['constructor', 2],
    ['猫', 3],
  ])('of %j is %i', (text, count) => expect(countTokens(text)).toBe(count));
});
