import { describe, expect, it } from 'vitest';
import { drawPicture } from '../fixtures/pictures';
import { workspace } from '../fixtures/workspace';

const SENTENCES = {
  sun: ['A red sun hangs in the sky.', 'A red sun sets over the hills.', 'The round sun glows at dusk.'],
  sea: ['Blue waves roll to the shore.', 'Blue waves break on the rocks.', 'The sea is calm today.'],
};

/** Three pictures of each family with a sentence, and a fourth without. */
async function described(options = {}) {
  const space = workspace();
  for (const [family, sentences] of Object.entries(SENTENCES)) {
    for (let at = 0; at <= sentences.length; at++) {
      space.write(`${family}-${at}.png`, await drawPicture(family, at + 1));
      if (sentences[at]) space.write(`${family}-${at}.txt`, sentences[at]);
    }
  }
  const engine = space.open(options);
  await engine.settled();
  return engine;
}

describe('describing a picture', () => {
  it('draws on the sentences of its look-alikes under paper', async () => {
    const engine = await described({ preset: 'paper' });
    for (const family of ['sun', 'sea']) {
      const [first] = await engine.describe(`${family}-3.png`, 2);
      expect(SENTENCES[family]).toContain(first.text);
      expect(first.sources).toEqual([{ file: expect.stringContaining(family), text: first.text }]);
    }
  });

  it('leaves out its own sentence, unreviewed ones, and those with an unwanted word or phrase', async () => {
    const engine = await described({ preset: 'paper', rules: { never: ['round sun'], learnFrom: [] } });
    const suns = async (file) =>
      (await engine.describe(file, 9)).map(({ text }) => text).filter((text) => text.includes('sun'));
    expect(await suns('sun-0.png')).toEqual([SENTENCES.sun[1]]);
    await engine.dismiss('sun-3.png', 'hills');
    expect(await suns('sun-3.png')).toEqual([SENTENCES.sun[0]]);
    await engine.edit({ edits: [{ files: ['sun-1.png'], add: ['warm'] }], suggested: true });
    expect(await suns('sun-0.png')).toEqual([]);
  });
});
