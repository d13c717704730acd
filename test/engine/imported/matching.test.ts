import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ItemFinder, matchRows, withDuplicates } from '../../../src/engine/imported/matching';

const match = (files, names) =>
  matchRows([{ shard: 0, names }], new ItemFinder('/home/me/photos', new Set(files)));

/** For each item, the names that it gets. */
async function namesOf(files, names) {
  const { matched } = await match(files, names);
  return files.map((file) =>
    matched.has(file) ? withDuplicates(matched.get(file)).map(({ row }) => names[row]) : [],
  );
}

describe('a listed name', () => {
  it.each([
    'trips/é.png',
    './trips/é.png',
    'trips\\é.png',
    '/home/me/photos/trips/é.png',
    '/scratch/job/input/trips/é.png',
    '/scratch/job/é.png',
    'D:\\data\\Trips\\É.PNG',
    's3://bucket/trips/e\u0301.png',
    '../data/trips/é.png',
    'trips/é',
    'é',
  ])('such as %s finds its item', async (name) => {
    expect(await namesOf(['trips/é.png', 'other.png'], [name])).toEqual([[name], []]);
  });

  it('finds its own item among namesakes, under any prefix', async () => {
    const directory = fc
      .array(fc.constantFrom('a/', 'b/', 'c/'), { maxLength: 3 })
      .map((parts) => parts.join(''));
    const file = fc.tuple(directory, fc.constantFrom('1.png', '2.png')).map((parts) => parts.join(''));
    const prefix = fc.constantFrom(
      '',
      './',
      '/mnt/x/',
      '/mnt/photos/',
      'data/x/',
      'C:/x/',
      '/home/me/photos/',
    );
    await fc.assert(
      fc.asyncProperty(fc.uniqueArray(file), prefix, fc.boolean(), async (files, prefix, bare) => {
        const names = files.map((file) => prefix + (bare ? file.replace('.png', '') : file));
        expect(await namesOf(files, names)).toEqual(names.map((name) => [name]));
      }),
      { numRuns: 400 },
    );
  });

  it.each(['', '/data/'])(
    'gives no vector to a namesake in another directory (prefix "%s")',
    async (prefix) => {
      const names = ['cats/1.png', 'cats/2.png', 'cats/3.png'].map((name) => prefix + name);
      const files = ['dogs/1.png', 'cats/2.png', 'cats/3.png'];
      expect(await namesOf(files, names)).toEqual([[], [names[1]], [names[2]]]);
      expect((await match(files, names)).unmatched.count).toBe(1);
    },
  );

  it('of a directory beside the folder loses to one of the folder', async () => {
    const names = ['/x/drawings/1.png', '/x/photos/1.png', '/x/photos/2.png', '/x/drawings/3.png'];
    expect(await namesOf(['1.png', '2.png', '3.png'], names)).toEqual([[names[1]], [names[2]], []]);
  });

  it('that could mean two items goes to neither', async () => {
    const { matched, ambiguous } = await match(['a/1.png', 'b/1.png', '2.png', '2.jpg'], ['1.png', '2']);
    expect(matched.size).toBe(0);
    expect(Object.fromEntries(ambiguous)).toEqual({
      'a/1.png': '1.png',
      'b/1.png': '1.png',
      '2.png': '2',
      '2.jpg': '2',
    });
  });

  it('tells files apart by case, and takes a picture before a sound', async () => {
    const names = ['/x/a.png', '/x/A.png', '/x/b'];
    expect(await namesOf(['a.png', 'A.png', 'b.png', 'b.wav'], names)).toEqual([
      ...names.map((name) => [name]),
      [],
    ]);
  });

  it('that is no item is only counted', async () => {
    const { matched, unmatched } = await match(['a.png'], ['../secret.png', '/etc/passwd', '', '__proto__']);
    expect([matched.size, unmatched]).toEqual([0, { count: 4, example: '../secret.png' }]);
  });
});
