import { expect, test } from 'vitest';
import { drawPicture } from '../fixtures/pictures';
import { workspace } from '../fixtures/workspace';

const FILES = ['a.png', 'b.png', 'c.png'];

/** Three unreviewed items, of which the last is captioned in a table. */
async function unreviewedItems() {
  const space = workspace({
    'a.txt': 'sky',
    'b.txt': 'sky',
    'metadata.jsonl': '{"file_name": "c.png", "tags": ["sky"]}\n',
  });
  for (const [index, file] of FILES.entries()) space.write(file, await drawPicture('sun', index));
  const engine = space.open({ captionsOnly: true });
  await engine.edit({ edits: [{ files: FILES, add: ['sun'] }], suggested: true });
  return { engine, unreviewed: () => engine.select({ where: 'unreviewed' }) };
}

test('an edit by hand reviews its item only if it names one, and does not say otherwise', async () => {
  const { engine, unreviewed } = await unreviewedItems();
  await engine.edit({ edits: [{ files: ['a.png', 'b.png'], add: ['sea'] }], byHand: true });
  await engine.edit({ edits: [{ files: ['a.png'], add: ['boat'] }] });
  await engine.edit({ edits: [{ files: ['a.png'], add: ['sand'] }], byHand: true, reviewed: false });
  expect(await unreviewed()).toEqual(FILES);
  await engine.edit({ edits: [{ files: ['a.png'], add: ['gull'] }], byHand: true });
  expect(await unreviewed()).toEqual(['b.png', 'c.png']);
});

test('saving a sidecar reviews its item, and saving a table or a stray file reviews none', async () => {
  const { engine, unreviewed } = await unreviewedItems();
  await engine.markReviewed(['metadata.jsonl', 'notes.txt'], { implied: true });
  expect(await unreviewed()).toEqual(FILES);
  await engine.markReviewed(['b.txt'], { implied: true });
  expect(await unreviewed()).toEqual(['a.png', 'c.png']);
});

test('several dismissed terms come back as one entry in the history', async () => {
  const { engine } = await unreviewedItems();
  const dismissed = async () => (await engine.items(['a.png']))[0].dismissed;
  await engine.dismiss('a.png', 'boat');
  await engine.dismiss('a.png', 'sea');
  await engine.dismiss('a.png', ['boat', 'sea'], false);
  expect(await dismissed()).toEqual([]);
  expect(await engine.undo()).toMatchObject({ title: 'Bring back “boat”, “sea” for a.png' });
  expect(await dismissed()).toEqual(['boat', 'sea']);
});
