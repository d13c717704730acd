import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { drawPicture, FAMILIES } from '../fixtures/pictures';
import { indexedCollection, termsIn, workspace } from '../fixtures/workspace';

describe('suggestions', () => {
  it.each(['offline', 'paper'])('come from the pictures that look alike (%s)', async (preset) => {
    const { engine } = await indexedCollection({ preset });
    for (const { name, keywords } of FAMILIES) {
      const suggestions = await engine.suggest(`${name}-10.png`, { top: 3 });
      expect(termsIn(suggestions).sort()).toEqual(keywords.toSorted());
      const evidence = await engine.evidence(`${name}-10.png`, keywords[0], 3);
      expect(evidence).toEqual(Array(3).fill(expect.stringContaining(name)));
    }
  });

  it('use the commonest spelling, and leave out what the caption has in any spelling', async () => {
    const picture = await drawPicture('sea', 1);
    const captions = ['Blue_Sky, sea', 'blue sky, sea', 'blue sky', 'SEA'];
    const files = captions.flatMap((text, i) => [
      [`${i}.png`, picture],
      [`${i}.txt`, text],
    ]);
    const engine = workspace(Object.fromEntries(files)).open();
    await engine.settled();
    expect(await engine.terms()).toEqual([
      { term: 'blue sky', count: 3 },
      { term: 'sea', count: 3 },
    ]);
    expect(termsIn(await engine.suggest('3.png'))).toEqual(['blue sky']);
  });

  it('relate a term to those that it goes with, and show its pictures', async () => {
    const { engine } = await indexedCollection();
    expect(termsIn(await engine.related('Waves', 2)).sort()).toEqual(['blue', 'sea']);
    expect((await engine.examples('waves', 20)).sort()).toEqual(
      [1, 2, 3, 4, 5, 6, 7, 8].map((n) => `sea-${n}.png`),
    );
    await expect(engine.related('absent', 2)).rejects.toThrow(/absent/);
  });

  it('beat frequency on captions held out', async () => {
    const { engine } = await indexedCollection();
    const { metrics, curve } = await engine.evaluate();
    const [accuracy, , keys] = metrics;
    expect(curve.at(-1).ours).toBeGreaterThan(curve[0].ours);
    expect(accuracy.ours).toBeGreaterThan(accuracy.baseline + 0.3);
    expect(keys.ours).toBeLessThan(keys.baseline);
  });
});

describe('completion', () => {
  it('ranks by the picture, matches any word, forgives a typo and leaves out what is there', async () => {
    const { engine } = await indexedCollection();
    const list = async (file, text) => termsIn((await engine.complete(file, text)).items);
    expect((await list('sun-9.png', 's'))[0]).toBe('sun');
    expect((await list('sea-9.png', 's'))[0]).toBe('sea');
    expect(await list('sea-9.png', 'gras')).toEqual(['tall grass']);
    expect(await list('sea-9.png', 'tall_g')).toEqual(['tall grass']);
    expect(await list('sea-9.png', 'blue, wvae')).toEqual(['waves']);
    const next = await list('sea-9.png', 'Sea, blue, ');
    expect(next[0]).toBe('waves');
    expect(next).not.toContain('sea');
    expect(next).not.toContain('blue');
    expect(await list('sea-9.png', 'zebra')).toEqual([]);
  });

  it('offers the next keyword as ghost text, and nothing over a new word', async () => {
    const { engine } = await indexedCollection();
    const ghost = async (text) => (await engine.complete('sea-9.txt', text)).ghost;
    expect(await ghost('sea, blue,')).toBe(' waves');
    expect(await ghost('sea, wa')).toBe('ves');
    expect(await ghost('sea, wavy')).toBeUndefined();
  });

  it('lets the text stand in for the saved caption', async () => {
    const { engine, write } = await indexedCollection();
    write('sea-1.txt', 'sea, only here');
    await engine.refresh(['sea-1.txt']);
    const terms = termsIn((await engine.complete('sea-1.txt', '')).items);
    expect(terms).toContain('sea');
    expect(terms).not.toContain('only here');
    expect(termsIn((await engine.complete('sea-9.png', 'on')).items)).toEqual(['only here']);
  });

  it('completes a word inside a sentence', async () => {
    const { engine } = await indexedCollection();
    const { items } = await engine.complete('sea-9.png', 'A small boat is sitting on the wa');
    expect(termsIn(items)).toEqual(['waves']);
  });

  it('stays out of text files that are not captions', async () => {
    const { engine } = await indexedCollection();
    expect(await engine.complete('notes.txt', 's')).toBeUndefined();
  });
});

describe('edits', () => {
  it('make a sidecar like its neighbours, count at once, and can be undone after a restart', async () => {
    const { engine, read, at, open } = await indexedCollection();
    await engine.edit({ edits: [{ files: ['sea-9.png'], add: ['sea', 'storm'] }] });
    expect(read('sea-9.txt')).toBe('sea, storm\n');
    expect(await engine.terms({ query: 'storm' })).toEqual([{ term: 'storm', count: 1 }]);
    await engine.close();
    expect(await open().undo()).toMatchObject({ restored: ['sea-9.png'], refused: [] });
    expect(existsSync(at('sea-9.txt'))).toBe(false);
  });

  it('never change the caption of a picture that merely shares the sidecar', async () => {
    const picture = await drawPicture('sun', 1);
    const space = workspace({ 'a.png': picture, 'a.jpg': picture, 'a.txt': 'sun' });
    const { refused } = await space.open().edit({ edits: [{ files: ['a.png'], add: ['red'] }] });
    expect(refused).toEqual([{ file: 'a.png', path: 'a.txt', message: expect.stringContaining('a.jpg') }]);
    expect(space.read('a.txt')).toBe('sun');
  });
});
