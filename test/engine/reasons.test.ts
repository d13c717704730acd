import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { drawScene, PAIRS, sceneFiles, THINGS } from '../fixtures/scenes';
import { workspace } from '../fixtures/workspace';

async function scenes(preset = 'offline') {
  const space = workspace(await sceneFiles());
  const engine = space.open({ preset });
  await engine.settled();
  return { ...space, engine };
}

/** A scene's file is named for its left and its right thing. */
function thingAt({ file, box }) {
  const [left, right] = file.split('-');
  if (box.left + box.width < 0.55) return left;
  return box.left > 0.45 ? right : 'both';
}

describe('regions', () => {
  it.each(['offline', 'paper'])('tell which of two things a term means (%s)', async (preset) => {
    const { engine } = await scenes(preset);
    for (const pair of PAIRS) {
      for (const thing of pair) {
        expect(thingAt(await engine.regionFor(`${pair.join('-')}-new.png`, thing.toUpperCase()))).toBe(thing);
      }
    }
    for (const thing of THINGS) {
      expect((await engine.typicalRegions(thing, 6)).map(thingAt)).toEqual(Array(6).fill(thing));
    }
  });

  it('lead to similar regions and to their own term, not to the rest of the picture', async () => {
    const { engine } = await scenes();
    for (const thing of ['ball', 'tent']) {
      const region = await engine.regionFor('ball-tent-new.png', thing);
      expect(await engine.regions(region.file)).toContainEqual(region);
      const { similar, terms } = await engine.aroundRegion(region.file, region.index, 4);
      expect(similar.map(thingAt)).toEqual(Array(4).fill(thing));
      expect(similar.map(({ file }) => file)).not.toContain(region.file);
      expect(terms[0]).toBe(thing);
      expect(terms).not.toContain('my style');
    }
    await expect(engine.aroundRegion('ball-tent-new.png', 99, 4)).rejects.toThrow(/no such region/);
  });

  it('are not claimed for a term that is on every picture, or on none', async () => {
    const { engine } = await scenes();
    for (const term of ['my style', 'absent']) {
      expect(await engine.regionFor('ball-tent-new.png', term)).toBeUndefined();
      expect(await engine.typicalRegions(term, 4)).toEqual([]);
    }
  });

  it('follow a caption that has just been saved', async () => {
    const { engine } = await scenes();
    expect(await engine.typicalRegions('red', 4)).toEqual([]);
    const files = ['ball-tent-1', 'ball-kite-1', 'crate-ball-1', 'kite-ball-2', 'tent-ball-2'];
    await engine.edit({ edits: [{ files: files.map((stem) => `${stem}.png`), add: ['red'] }] });
    expect((await engine.typicalRegions('red', 3)).map(thingAt)).toEqual(['ball', 'ball', 'ball']);
  });

  it('come from a folder learned from, with thumbnails to crop', async () => {
    const { folder } = workspace(await sceneFiles());
    const engine = workspace({ 'kite-ball-new.png': await drawScene(['kite', 'ball'], 50) }).open();
    await engine.setRules('', { learnFrom: [folder] });
    await engine.settled();
    expect(thingAt(await engine.regionFor('kite-ball-new.png', 'ball'))).toBe('ball');
    const [{ file }] = await engine.typicalRegions('ball', 1, 'kite-ball-new.png');
    expect(dirname(file)).toBe(folder);
    expect(await engine.thumbnail(file, 32)).toMatch(/^data:image/);
  });

  it('exist for a lone picture, and not for one that cannot be read', async () => {
    const engine = workspace({
      'a.png': await drawScene(['ball'], 1),
      'b.png': 'no',
      'b.txt': 'ball',
    }).open();
    await engine.settled();
    expect(await engine.aroundRegion('a.png', 0, 4)).toEqual({ similar: [], terms: [] });
    expect(await engine.regions('b.png')).toEqual([]);
    expect(await engine.regionFor('b.png', 'ball')).toBeUndefined();
  });
});
