import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { drawPicture } from '../fixtures/pictures';
import { indexedCollection } from '../fixtures/workspace';

const filesIn = (results) => results.map(({ file }) => file);
const allOf = (family, count) => Array.from({ length: count }, () => expect.stringMatching(`^${family}-`));

describe('search', () => {
  it.each(['offline', 'paper'])(
    'finds pictures like an example, and none that was judged (%s)',
    async (preset) => {
      const { engine } = await indexedCollection({ preset });
      const first = filesIn(await engine.search({ like: ['sea-1.png'] }, { top: 4 }));
      expect(first).toEqual(allOf('sea', 4));
      const rounds = [{ right: first, wrong: ['sun-1.png'] }];
      const rest = filesIn(await engine.search({ like: ['sea-1.png'], rounds }, { top: 100 }));
      expect(rest.slice(0, 6)).toEqual(allOf('sea', 6));
      expect([...rest, ...first, 'sea-1.png', 'sun-1.png'].sort()).toEqual(await engine.select({}));
    },
  );

  it('starts from a term, a region or a picture outside, and follows a filter', async () => {
    const { engine, write, at } = await indexedCollection();
    write('../outside.png', await drawPicture('grass', 77));
    expect(filesIn(await engine.search({ terms: ['Waves'] }, { top: 3, where: 'uncaptioned' }))).toEqual(
      allOf('sea', 3),
    );
    expect(filesIn(await engine.search({ region: { file: 'sun-9.png', index: 0 } }, { top: 3 }))).toEqual(
      allOf('sun', 3),
    );
    expect(filesIn(await engine.search({ like: [at('../outside.png')] }, { top: 3 }))).toEqual(
      allOf('grass', 3),
    );
    await expect(engine.search({ like: [at('../none.png')] }, { top: 3 })).rejects.toThrow(/none\.png/);
  });

  it('goes on without examples that have vanished, while anything is left to start from', async () => {
    const { engine, at } = await indexedCollection();
    rmSync(at('sun-1.png'));
    await engine.refresh(['sun-1.png']);
    await engine.settled();
    const open = async (search) => filesIn(await engine.search(search, { top: 3, dropsVanished: true }));
    const like = ['sun-1.png', at('../none.png'), 'sea-1.png'];
    const rounds = [{ right: ['sea-1.png'], wrong: [] }];
    expect(await open({ like, unlike: ['sun-1.png'] })).toEqual(allOf('sea', 3));
    expect(await open({ region: { file: 'sun-1.png', index: 0 }, rounds })).toEqual(allOf('sea', 3));
    await expect(open({ like: ['sun-1.png'] })).rejects.toThrow(/sun-1\.png/);
    await expect(engine.search({ like }, { top: 3 })).rejects.toThrow(/sun-1\.png/);
  });

  it('keeps a log that outlasts a restart, follows moved files and can be cleared', async () => {
    const { engine, open, at } = await indexedCollection();
    await engine.logSearch('one', {
      like: ['sea-1.png'],
      rounds: [{ right: ['sea-9.png'], wrong: ['sun-9.png'] }],
    });
    await engine.close();
    mkdirSync(at('kept'));
    renameSync(at('sea-9.png'), at('kept/renamed.png'));
    const later = open();
    await later.settled();
    expect(filesIn(await later.search({ like: ['sea-1.png'] }, { top: 10 }))).toContain('kept/renamed.png');
    expect(await later.searchLog()).toMatchObject([
      { id: 'one', rounds: [{ right: ['kept/renamed.png'], wrong: ['sun-9.png'] }] },
    ]);
    await later.clearSearchLog();
    expect(await later.searchLog()).toEqual([]);
  });
});
