import { describe, expect, it } from 'vitest';
import { mockCaptionServer } from '../fixtures/caption-server';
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

it("borrows only a twin's sentence without its names, and says why where there is none", async () => {
  const [sun, sea] = [await drawPicture('sun', 1), await drawPicture('sea', 1)];
  const engine = workspace({
    'sun.png': sun,
    'sun.txt':
      'A red sun hangs in the sky.\nA red sun over Lisbon.\nA sign says "Dawn".\nRex looks at the sun.',
    'twin.png': sun,
    'sea.png': sea,
  }).open();
  await engine.settled();
  expect(await engine.describe('twin.png', 5)).toEqual([
    {
      text: 'A red sun hangs in the sky.',
      sources: [expect.objectContaining({ file: 'sun.png' })],
      confidence: expect.closeTo(1),
    },
  ]);
  const updates = [];
  expect(await engine.describe('sea.png', 5, { onProgress: (update) => updates.push(update) })).toEqual([]);
  expect(updates).toEqual([{ remark: expect.stringContaining('No similar picture') }]);
});

it("has a caption server write in the directory's style, from reviewed captions of other items", async () => {
  const server = await mockCaptionServer('Sure! **Two boats** sail past.');
  const space = workspace({
    'own.png': await drawPicture('sea', 9),
    'own.txt': 'a lighthouse stands on a rock in the sea',
  });
  for (const [at, text] of [...SENTENCES.sun, ...SENTENCES.sea].entries()) {
    space.write(`${at}.png`, await drawPicture('sun', at + 1));
    space.write(`${at}.txt`, `ohwx, ${text.toLowerCase().slice(0, -1)} as a gull flies by`);
  }
  const engine = space.open({ captionServer: { url: server.url } });
  await engine.settled();
  const drafts = [];
  const [first] = await engine.describe('own.png', 1, { onProgress: (update) => drafts.push(update) });
  expect(first).toMatchObject({ text: 'ohwx, two boats sail past', sources: [], writer: 'server' });
  expect(drafts).toContainEqual({ draft: 'ohwx, two boats' });
  expect(server.requests[0].instruction).toContain('as a gull flies by');
  expect(server.requests[0].instruction).not.toContain('lighthouse');
  expect((await engine.describe('own.png', 1, { typed: 'ohwx, Two bo' }))[0].text).toBe(
    'ohwx, Two boats sail past',
  );
  await engine.dismiss('own.png', 'boat');
  expect(await engine.describe('own.png', 1)).toEqual([]);
});
