import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { drawPicture } from '../fixtures/pictures';
import { seedMeanings } from '../fixtures/seeded-meanings';
import { meaningOfWord, pictureOf } from '../fixtures/word-meanings';
import { sandbox } from './run-cli';

const { root, store, run, json, textsIn } = sandbox();
const modelFolder = join(root, 'models');
const MODEL = ['--model', modelFolder];
const SUBJECTS = { sea: 'heron', sun: 'dog' };

beforeAll(async () => {
  const folder = join(root, 'photos');
  mkdirSync(folder);
  const items = {};
  for (const [family, subject] of Object.entries(SUBJECTS)) {
    writeFileSync(join(folder, `${family}.png`), await drawPicture(family, 1));
    items[`${family}.png`] = pictureOf(subject);
  }
  await seedMeanings({ folder, store, modelFolder }, { items, terms: { Reiher: meaningOfWord('heron') } });
});

describe('the command line in a folder with no captions', () => {
  it('suggests starter words in lines of the usual shape, and asks for no captions', async () => {
    const { rows, stderr } = await json(['suggest', 'photos', '--top', '1', ...MODEL]);
    expect(rows).toEqual(
      Object.entries(SUBJECTS).map(([family, term]) => ({
        file: `${family}.png`,
        keywords: [{ term, confidence: expect.any(Number) }],
      })),
    );
    expect(stderr).not.toContain('Caption a few');
  });

  it('completes, relates any word, and proposes names', async () => {
    const request = '{"file": "sea.png", "text": "he"}\n';
    const { rows } = await json(['complete', 'photos', ...MODEL], request + request);
    expect(rows[0].items[0]).toBe('heron');
    expect(rows[1]).toEqual(rows[0]);
    const related = await json(['terms', 'photos', 'Reiher', '--top', '1', ...MODEL]);
    expect(related.rows).toEqual([{ term: 'Reiher', related: [{ term: 'heron', count: 0, score: 1 }] }]);
    expect(related.stderr).toMatch(/note: .*Reiher/);
    expect((await run(['next', 'photos', ...MODEL])).stdout).toMatch(/sea\.png +heron/);
  });

  it('says how many keywords to expect wrong before it writes any', async () => {
    const write = ['suggest', 'photos', '--write', '--top', '1', ...MODEL];
    expect((await run([...write, '--dry-run'])).stderr).toMatch(/Of 2 keywords, expect .* to be wrong/);
    expect(textsIn('photos')).toEqual({});
    await run(write);
    expect(Object.values(textsIn('photos')).map((text) => text.trim())).toEqual(['heron', 'dog']);
    await run(['undo', 'photos']);
  });

  it('asks for captions once starter words are turned off, until that is undone', async () => {
    expect((await json(['rules', 'photos', '--no-starter-words'])).rows).toEqual([
      { directory: '.', never: [], separate: false, learnFrom: [], starterWords: false },
    ]);
    expect((await run(['suggest', 'photos', ...MODEL])).stderr).toContain('Caption a few');
    await run(['undo', 'photos']);
    expect((await json(['rules', 'photos'])).rows).toEqual([]);
  });
});
