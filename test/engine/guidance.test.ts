import { describe, expect, it } from 'vitest';
import { drawPicture, FAMILIES } from '../fixtures/pictures';
import { indexedCollection, workspace } from '../fixtures/workspace';

const filesOf = (list) => list.map(({ file }) => file);
const familyOf = (file) => file.split(/[-/]/)[0];
const lacking = async (engine, term, options = {}) =>
  filesOf(await engine.candidates(term, { kind: 'lacking', top: 3, ...options }));

/** Six uncaptioned pictures of each family, in a directory for each. */
async function uncaptioned(options = {}) {
  const space = workspace();
  for (const { name } of FAMILIES) {
    for (let variant = 1; variant <= 6; variant++)
      space.write(`${name}/${variant}.png`, await drawPicture(name, variant));
  }
  const engine = space.open(options);
  await engine.settled();
  return { ...space, engine };
}

describe('what to caption next', () => {
  it.each(['offline', 'paper'])('is one picture of each kind with its look-alikes (%s)', async (preset) => {
    const { engine } = await uncaptioned({ preset });
    const lessons = await engine.next(3);
    expect(filesOf(lessons).map(familyOf).sort()).toEqual(['grass', 'sea', 'sun']);
    for (const { file, group } of lessons) {
      expect(group[0]).toBe(file);
      expect(group.length).toBeGreaterThan(2);
      expect(new Set(group.map(familyOf)).size).toBe(1);
    }
    expect(await engine.next(3)).toEqual(lessons);
  });

  it('moves on from what has been captioned, keeps to a directory, and covers separate collections', async () => {
    const { engine } = await uncaptioned();
    await engine.edit({ edits: [{ files: ['sun/1.png', 'sea/1.png'], add: ['nice'] }] });
    expect(filesOf(await engine.next(1)).map(familyOf)).toEqual(['grass']);
    expect(filesOf(await engine.next(99, 'sea')).sort()).toEqual([2, 3, 4, 5, 6].map((n) => `sea/${n}.png`));
    await engine.setRules('sun', { separate: true });
    await engine.settled();
    expect(new Set(filesOf(await engine.next(Number.MAX_SAFE_INTEGER))).size).toBe(16);
  });

  it('is nothing where no picture can be read', async () => {
    const engine = workspace({ 'broken.png': 'not a picture' }).open();
    await engine.settled();
    expect(await engine.next(5)).toEqual([]);
  });
});

describe("a term's candidates", () => {
  it.each(['offline', 'paper'])('are the look-alikes that lack it, captioned or not (%s)', async (preset) => {
    const { engine } = await indexedCollection({ preset });
    await engine.edit({ edits: [{ files: ['sea-1.png'], remove: ['waves'] }] });
    const found = await engine.candidates('Waves', { kind: 'lacking', top: 5 });
    expect(filesOf(found).slice(0, 4).sort()).toEqual(['sea-1.png', 'sea-10.png', 'sea-11.png', 'sea-9.png']);
    expect(found[0].confidence).toBeGreaterThan(0.5);
    expect(found[4].confidence).toBeLessThan(0.5);
    expect(await lacking(engine, 'no such term')).toEqual([]);
  });

  it('put a wrong keyword first among the doubtful', async () => {
    const { engine } = await indexedCollection();
    await engine.edit({ edits: [{ files: ['sun-2.png'], add: ['waves'] }] });
    const found = await engine.candidates('waves', { kind: 'doubtful', top: 99 });
    expect(found).toHaveLength(9);
    expect(found[0].file).toBe('sun-2.png');
  });

  it('leave out what was dismissed, skipped, or given the term unreviewed', async () => {
    const { engine } = await indexedCollection();
    await engine.dismiss('sea-9.png', 'waves');
    await engine.edit({ edits: [{ files: ['sea-10.png'], add: ['waves'] }], suggested: true });
    const found = await lacking(engine, 'waves', { top: 99, skip: ['sea-11.png'] });
    expect(found).toHaveLength(22);
    expect(found.map(familyOf)).not.toContain('sea');
  });

  it('follow from one caption, and learn from a dismissal', async () => {
    const { engine } = await uncaptioned();
    await engine.edit({ edits: [{ files: ['sun/1.png'], add: ['nice'] }] });
    expect((await lacking(engine, 'nice')).map(familyOf)).toEqual(['sun', 'sun', 'sun']);
    await engine.edit({ edits: [{ files: ['sea/1.png', 'sea/2.png'], add: ['nice'] }] });
    for (const file of ['sun/2.png', 'sun/3.png']) await engine.dismiss(file, 'nice');
    expect((await lacking(engine, 'nice')).map(familyOf)).toEqual(['sea', 'sea', 'sea']);
    expect((await lacking(engine, 'nice', { within: 'grass' })).map(familyOf)).toEqual([
      'grass',
      'grass',
      'grass',
    ]);
  });
});
