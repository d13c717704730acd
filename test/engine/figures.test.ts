import { expect, test } from 'vitest';
import { mockCaptionServer } from '../fixtures/caption-server';
import { drawPicture, FAMILIES } from '../fixtures/pictures';
import { workspace } from '../fixtures/workspace';

const SHOWN = {
  sun: 'A yellow circle glows in a red sky.',
  sea: 'Pale waves roll across Lake Geneva.',
  grass: 'Tall blades stand in a green field.',
};
const PROSE = 'The harvest came late to the valley (Figure 1). The farmers carried the wheat to the mill.';
const page = (family, prose = PROSE) => `${prose}\n\n![](${family}-9.png "Zebras graze at noon.")\n`;

/** The ninth picture of a family is a copy of the first, and has no caption. */
async function collection(preset = 'offline', prose = PROSE) {
  const space = workspace({ 'page.md': page('sun', prose) });
  for (const { name } of FAMILIES) {
    for (let variant = 1; variant <= 9; variant++) {
      space.write(`${name}-${variant}.png`, await drawPicture(name, variant % 8));
      if (variant < 9) space.write(`${name}-${variant}.txt`, SHOWN[name]);
    }
  }
  const engine = space.open({ preset });
  await engine.settled();
  return (options, index = 0) => engine.describeFigure('page.md', index, { top: 3, ...options });
}

test('a caption comes from the text, and alt text only from the picture', async () => {
  const describe = await collection();
  const [caption] = await describe({ purpose: 'caption' });
  expect(caption.text).toMatch(/^The harvest came late to the valley\./);
  expect(caption.sources[0]).toEqual({
    file: 'page.md',
    text: 'The harvest came late to the valley (Figure 1).',
  });
  expect(await describe({ purpose: 'caption', text: page('missing') })).toContainEqual(caption);
  expect(await describe({ purpose: 'caption', model: 'cosine' })).toHaveLength(2);

  expect((await describe({ purpose: 'alt' })).map(({ text }) => text)).toEqual([SHOWN.sun]);
  expect(await describe({ purpose: 'alt', text: page('sun', SHOWN.sun) })).toEqual([]);
  expect(await describe({ purpose: 'alt', text: page('missing') })).toEqual([]);
  // Nothing says that this sea is Lake Geneva.
  expect(await describe({ purpose: 'alt', text: page('sea') })).toEqual([]);
  await expect(describe({ purpose: 'alt' }, 1)).rejects.toThrow('page.md has no such figure.');
});

async function withServer(answer, text) {
  const server = await mockCaptionServer({ answer });
  const space = workspace({ 'page.md': text, 'dawn.png': await drawPicture('sun', 1) });
  const engine = space.open({ captionServer: { url: server.url } });
  const told = [];
  const onProgress = (update) => told.push(update);
  const proposals = await engine.describeFigure('page.md', 0, { purpose: 'alt', top: 1, onProgress });
  return { texts: proposals.map(({ text }) => text), told, asked: server.requests[0]?.instruction };
}

test('alt text is written from the picture, with the names that the page gives this figure and no other', async () => {
  const text = '# Travels\n\nWe left Bern.\n\n![Secret words](dawn.png "Morning over Lake Geneva")\n';
  const { texts, told, asked } = await withServer(
    'An image of a red sun rising from Lake Geneva, near Bern.',
    text,
  );
  expect(texts).toEqual(['A red sun rising from Lake Geneva.']);
  expect(told).toContainEqual({ draft: expect.any(String) });
  expect(asked).toContain('"Morning over Lake Geneva"');
  expect(asked).not.toContain('Secret');
});

test('there is no alt text, and a reason, if the writer repeats the page or the picture is remote', async () => {
  const parroted = await withServer(SHOWN.sun, `${SHOWN.sun}\n\n![](dawn.png)`);
  expect([parroted.texts, parroted.told.at(-1)]).toEqual([
    [],
    { remark: expect.stringContaining('repeats') },
  ]);
  const remote = await withServer(SHOWN.sun, '![](https://example.org/dawn.png)');
  expect(remote).toEqual({ texts: [], told: [{ remark: expect.stringContaining('remote') }] });
});

test("the paper preset captions from the document's words, never from the figure's own caption", async () => {
  const mill = 'The old mill stood near the river.';
  const describe = await collection('paper', `Farmers came late. ${`${mill} `.repeat(5)}`);
  expect((await describe({ purpose: 'caption', model: 'overlap' }))[0].text).toBe(mill);
  const captions = await describe({ purpose: 'caption' });
  expect(captions[0].text).toMatch(/mill|river/);
  expect(JSON.stringify(captions)).not.toMatch(/zebra/i);
});
