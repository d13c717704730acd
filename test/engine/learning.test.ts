import { readdirSync, renameSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { drawPicture, FAMILIES } from '../fixtures/pictures';
import { indexedCollection, termsIn, workspace } from '../fixtures/workspace';

const top = async (engine, file, count = 3) => termsIn(await engine.suggest(file, { top: count })).sort();

/** Two pictures of each family, each captioned with a trigger word and its keywords. */
async function writeSet(space, directory, trigger, variants = [1, 2]) {
  for (const { name, keywords } of FAMILIES) {
    for (const variant of variants) {
      space.write(`${directory}/${name}${variant}.png`, await drawPicture(name, variant));
      space.write(`${directory}/${name}${variant}.txt`, [trigger, ...keywords].join(', '));
    }
  }
  space.write(`${directory}/new.png`, await drawPicture('sea', 30));
}

describe('as the user works', () => {
  it('a saved caption changes the very next suggestion', async () => {
    const { engine, write } = await indexedCollection();
    write('sea-9.txt', 'lighthouse');
    await engine.refresh(['sea-9.txt']);
    expect(await top(engine, 'sea-10.png', 4)).toContain('lighthouse');
  });

  it('a dismissed suggestion stays away after a restart and a move, and can still be typed', async () => {
    const { engine, open, at } = await indexedCollection();
    await engine.dismiss('sea-9.png', 'Waves');
    expect(await top(engine, 'sea-9.png', 2)).toEqual(['blue', 'sea']);
    expect(await top(engine, 'sea-9.png', 9)).not.toContain('waves');
    expect(await top(engine, 'sea-10.png')).toContain('waves');
    renameSync(at('sea-9.png'), at('moved.png'));
    const later = open();
    await later.settled();
    expect(await top(later, 'moved.png', 2)).toEqual(['blue', 'sea']);
    expect(await top(later, 'moved.png', 9)).not.toContain('waves');
    expect(termsIn((await later.complete('moved.png', 'wa')).items)).toEqual(['waves']);
    await later.dismiss('moved.png', 'waves', false);
    expect(await top(later, 'moved.png')).toContain('waves');
  });

  it("a folder's never-suggest list holds below it, whichever folder is open", async () => {
    const space = workspace();
    await writeSet(space, 'a', 'ohwx');
    await writeSet(space, 'b', 'ohwx');
    const engine = space.open();
    await engine.setRules('', { never: ['W*S'] });
    await engine.setRules('a', { never: ['blue'] });
    await engine.settled();
    expect(await top(engine, 'a/new.png', 2)).toEqual(['ohwx', 'sea']);
    expect(await top(engine, 'b/new.png')).toEqual(['blue', 'ohwx', 'sea']);
    const termsAround = async (file) => (await engine.aroundRegion(file, 0, 20)).terms;
    expect(await termsAround('b/new.png')).toContain('blue');
    expect(await termsAround('a/new.png')).not.toContain('blue');
    const inner = space.open({ folder: space.at('a') });
    await inner.settled();
    expect(await top(inner, 'new.png', 2)).toEqual(['ohwx', 'sea']);
  });

  it('a collection of its own keeps its trigger word to itself', async () => {
    const space = workspace();
    await writeSet(space, 'a', 'ohwx');
    await writeSet(space, 'b', 'sks');
    const engine = space.open();
    await engine.setRules('a', { separate: true });
    await engine.settled();
    expect(await top(engine, 'a/new.png', 20)).toContain('ohwx');
    expect(await top(engine, 'b/new.png', 20)).toContain('sks');
    expect(await top(engine, 'a/new.png', 20)).not.toContain('sks');
    expect(await top(engine, 'b/new.png', 20)).not.toContain('ohwx');
    expect(await engine.terms({ query: 'sea' })).toEqual([{ term: 'sea', count: 4 }]);
    await engine.setRules('a', { separate: false });
    await engine.settled();
    expect(await top(engine, 'b/new.png', 20)).toContain('ohwx');
  });

  it('a folder learned from serves the first picture, without its trigger word, and is only read', async () => {
    const space = workspace({ 'first.png': await drawPicture('grass', 20) });
    await writeSet(space, '../old', 'ohwx');
    const before = readdirSync(space.at('../old'));
    const engine = space.open();
    await engine.setRules('', { learnFrom: [space.at('../old')] });
    expect(await engine.settled()).toMatchObject({ items: 1, captioned: 0, borrowed: 6 });
    expect(await top(engine, 'first.png')).toEqual(['green', 'stripes', 'tall grass']);
    const [evidence] = await engine.evidence('first.png', 'green', 1);
    expect(await engine.thumbnail(evidence, 16)).toMatch(/^data:/);
    const { refused } = await engine.edit({ edits: [{ files: [evidence], add: ['x'] }] });
    expect(refused).toHaveLength(1);
    expect(readdirSync(space.at('../old'))).toEqual(before);
    await engine.setRules('', { learnFrom: [] });
    expect(await engine.suggest('first.png')).toEqual([]);
  });
});

describe('tuning', () => {
  it('is sound with three captions: sure of the trigger word, and led by the picture', async () => {
    const space = workspace();
    await writeSet(space, '.', 'ohwx', [1]);
    const engine = space.open();
    await engine.settled();
    const [first, ...rest] = await engine.suggest('new.png', { top: 10 });
    expect(first.term).toBe('ohwx');
    expect(first.confidence).toBeGreaterThan(0.7);
    expect(termsIn(rest.slice(0, 3)).sort()).toEqual(['blue', 'sea', 'waves']);
    expect(rest[3].confidence).toBeLessThan(0.2);
  });

  it('is sure where captions follow the pictures, and unsure where they do not', async () => {
    const { engine, write, folder } = await indexedCollection();
    expect((await engine.suggest('sun-9.png'))[0].confidence).toBeGreaterThan(0.9);
    const sidecars = readdirSync(folder).filter((name) => name.endsWith('.txt'));
    for (const [i, name] of sidecars.entries()) write(name, `tag${i % 4}`);
    await engine.refresh(sidecars);
    await engine.settled();
    expect((await engine.suggest('sun-9.png'))[0].confidence).toBeLessThan(0.5);
  });

  it('learns from folders and file names where pictures tell nothing', async () => {
    const picture = await drawPicture('sun', 1);
    const space = workspace({ 'oslo/anna 9.png': picture });
    for (const [i, [place, person]] of ['oslo anna', 'oslo ben', 'rome anna', 'rome ben']
      .map((pair) => pair.split(' '))
      .entries()) {
      for (const n of [1, 2, 3]) {
        space.write(`${place}/${person} ${i}${n}.png`, picture);
        space.write(
          `${place}/${person} ${i}${n}.txt`,
          `${place === 'oslo' ? 'norway' : 'italy'}, ${person === 'anna' ? 'sister' : 'brother'}`,
        );
      }
    }
    const engine = space.open();
    await engine.settled();
    expect(await top(engine, 'oslo/anna 9.png', 2)).toEqual(['norway', 'sister']);
  });
});
