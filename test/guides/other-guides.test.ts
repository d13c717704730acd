import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sandbox } from '../cli/run-cli';
import { tone, wav } from '../features/sound/sounds';
import { readGuide } from '../fixtures/guides';
import { drawPicture } from '../fixtures/pictures';

describe('each guide, from files with no captions', { timeout: 120_000 }, () => {
  const { root, json } = sandbox();

  /** Lays the files out, runs every command of the guide in turn, and returns the rows of each. */
  async function follow(name, files) {
    for (const [file, content] of Object.entries<string | Buffer>(files)) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), content);
    }
    const outputs = [];
    for (const command of readGuide(name).commands) {
      const { status, stderr, rows } = await json([...command, '--preset', 'offline']);
      expect(status, stderr).toBe(0);
      outputs.push(rows);
    }
    return outputs;
  }

  it('describes a page and tags notes', async () => {
    const [captions, alt, , suggested, related, terms] = await follow('articles', {
      'site/posts/lake.md': '# The lake\n\nThe lake lies calm below the mountains.\n\n![](lake.png)\n',
      'site/posts/lake.png': await drawPicture('sea', 1),
      'notes/bread.md': '# Bread\n\nKnead the flour and yeast, and bake the dough in a hot oven.\n',
      'notes/rolls.md': '# Rolls\n\nShape the dough of flour and yeast, and bake it in the oven.\n',
      'notes/bike.md': '# Bike\n\nOil the chain, and pump up both tyres before a long ride.\n',
    });
    expect(captions[0].captions[0]).toMatch(/lake/i);
    expect(alt).toMatchObject([{ image: 'lake.png', captions: [] }]);
    expect(suggested.find(({ file }) => file === 'rolls.md').keywords[0].term).toBe('baking');
    expect(related[0].file).toBe('rolls.md');
    expect(terms).toEqual([{ term: 'baking', count: 1 }]);
    expect(readFileSync(join(root, 'notes/bread.md'), 'utf8')).toMatch(/^---\ntags:\W+bakery/);
  });

  it('captions and finds sounds', async () => {
    const sound = (hertz) => wav({ at: tone(hertz), seconds: 2 });
    const [next, , suggested, similar, sounds, , exported] = await follow('sound-and-video', {
      'clips/bark.wav': sound(300),
      'clips/woof.wav': sound(310),
      'clips/whistle.wav': sound(3000),
    });
    expect(next).not.toEqual([]);
    expect(suggested.find(({ file }) => file === 'woof.wav').keywords[0].term).toBe('dog');
    expect(similar[0].file).toBe('woof.wav');
    expect(sounds[0].related[0].file).toBe('bark.wav');
    expect(exported).toEqual([{ items: 3 }]);
  });

  it('fills the gap in a table', async () => {
    const [, table] = /```csv\n(.*?) *```/s.exec(readGuide('tables-and-programs').guide);
    const [, species, habitat] = await follow('tables-and-programs', {
      'birds.csv': table.replace(/^ +/gm, ''),
    });
    expect([species[0].file, species[0].keywords[0].term]).toEqual(['e', 'crow']);
    expect(habitat[0].related[0].term).toBe('field');
  });
});
