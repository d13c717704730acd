import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { animals, shard, vectorOf, writeFiles } from '../../fixtures/shards';
import { termsIn, workspace } from '../../fixtures/workspace';

async function imported(moreFiles = {}, moreShards = {}) {
  const { files, vectors } = animals();
  const space = workspace({ ...files, ...moreFiles });
  const folder = writeFiles(join(space.root, 'vectors'), { ...shard('0', vectors), ...moreShards });
  const open = () => space.open({ vectors: folder });
  const engine = open();
  await engine.settled();
  return { ...space, open, engine, vectors, embed: (shards) => writeFiles(folder, shards) };
}

const best = async (engine, file) => termsIn(await engine.suggest(file))[0];

describe('imported vectors', () => {
  it('give suggestions with no picture decoded, and stay apart from our own', async () => {
    const { engine, folder, store } = await imported();
    expect(await engine.status()).toMatchObject({ features: 'imported', items: 21, model: undefined });
    expect(await engine.problems()).toEqual([]);
    expect([await best(engine, '18.png'), await best(engine, '20.png')]).toEqual(['cat', 'owl']);

    const own = workspace().open({ folder, store });
    expect((await own.settled()).features).toBe('offline');
    expect(await own.problems()).toHaveLength(21);
  });

  it('name each item that has none with the cause, and suggest for it by its keywords', async () => {
    const extra = ['new', 'nan', 'zero', 'twice', 'retried', 'a/same', 'b/same'].map((name) => [
      `${name}.png`,
      name,
    ]);
    const [cat, dog] = [vectorOf('cat', 1), vectorOf('dog', 1)];
    const { engine } = await imported(
      { ...Object.fromEntries(extra), '0.txt': 'cat, whiskers', '3.txt': 'cat, whiskers' },
      {
        ...shard('1', { nan: cat.with(2, NaN), zero: cat.map(() => 0), twice: cat, retried: cat, same: cat }),
        ...shard('2', { twice: dog, retried: cat, 'gone.png': dog }),
      },
    );
    const problems = await engine.problems();
    expect(problems.map(({ file, message }) => [file, message])).toEqual([
      [expect.stringMatching(/vectors$/), '1 row names no item of the folder, such as "gone.png".'],
      ['a/same.png', expect.stringContaining('ambiguous')],
      ['b/same.png', expect.stringContaining('ambiguous')],
      ['nan.png', expect.stringContaining('NaN or infinity (row 0 of 1.npy)')],
      ['new.png', expect.stringContaining('no usable shard lists')],
      ['twice.png', expect.stringContaining('more than once')],
      ['zero.png', expect.stringContaining('all zeros')],
    ]);
    expect(await best(engine, 'retried.png')).toBe('cat');
    expect(termsIn(await engine.suggest('new.png', { text: 'whiskers' }))[0]).toBe('cat');
  });

  it('give one line for many items that have none', async () => {
    const { engine } = await imported(
      Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`n${i}.png`, 'x'])),
    );
    expect(await engine.problems()).toMatchObject([
      { message: expect.stringContaining('30 items have no imported vector: n0.png') },
    ]);
  });

  it('follow shards that changed while the folder was closed, also to another length', async () => {
    const { engine, open, embed, vectors } = await imported();
    await engine.close();
    const longer = Object.entries<number[]>({ ...vectors, '18.png': vectorOf('dog', 18) })
      .filter(([name]) => name !== '20.png')
      .map(([name, vector]) => [name, [...vector, 0]]);
    embed(shard('0', Object.fromEntries(longer)));
    const reopened = open();
    await reopened.settled();
    expect(await best(reopened, '18.png')).toBe('dog');
    expect(await reopened.problems()).toMatchObject([{ file: '20.png' }]);
  });

  it('follow items and shards that change while the folder is open', { timeout: 40_000 }, async () => {
    const { engine, embed, vectors, write } = await imported();
    write('new.png', 'new');
    await engine.refresh(['new.png']);
    await engine.settled();
    expect(await engine.problems()).toMatchObject([{ file: 'new.png' }]);

    const { '20.png': owl, ...others } = vectors;
    embed(shard('0', { ...others, '18.png': vectorOf('dog', 18), 'new.png': owl }));
    await vi.waitFor(async () => expect(await engine.problems()).toMatchObject([{ file: '20.png' }]), 20_000);
    await engine.settled();
    expect([await best(engine, '18.png'), await best(engine, 'new.png')]).toEqual(['dog', 'owl']);
    expect(await engine.items(['20.png'])).toMatchObject([{ indexed: false }]);
  });

  it('serve a folder that is learned from, also after reopening', async () => {
    const { files, vectors } = animals();
    const space = workspace({ 'new.png': 'new' });
    const rules = { learnFrom: [writeFiles(join(space.root, 'taught'), files)] };
    const folder = writeFiles(
      join(space.root, 'vectors'),
      shard('0', { ...vectors, new: vectorOf('owl', 40) }),
    );
    for (const _ of ['open', 'reopen']) {
      const engine = space.open({ vectors: folder, rules });
      await engine.settled();
      expect(await best(engine, 'new.png')).toBe('owl');
      expect(await engine.problems()).toEqual([]);
      await engine.close();
    }
  });

  it('have no regions to show', async () => {
    const { engine } = await imported();
    expect(await engine.regions('0.png')).toEqual([]);
    expect(await engine.regionFor('18.png', 'cat')).toBeUndefined();
    expect(await engine.typicalRegions('cat', 3)).toEqual([]);
  });
});
