import { copyFileSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { indexedCollection, termsIn } from '../fixtures/workspace';

// Only a large folder's graph is built before the folder has been checked.
vi.mock('../../src/collection/snapshot', async (original) => ({ ...(await original()), LARGE: 0 }));

it('takes in what changed while a large folder was closed, be it little or much', async () => {
  const { engine, open, at, write, remove } = await indexedCollection();
  const items = await engine.items();
  await engine.close();
  const { file } = items.find(({ keywords }) => keywords.length === 0);
  const captioned = items.filter(({ keywords }) => keywords.length > 0).map((item) => item.file);
  const caption = (item, text) => write(item.replace(/png$/, 'txt'), text);

  caption(captioned[0], 'zebra');
  remove(captioned[1]);
  copyFileSync(at(file), at('new.png'));
  const editor = open({ background: true });
  const [early, ofNew, counts] = await Promise.all([
    editor.suggest(file),
    editor.suggest('new.png'),
    editor.lookUp(['zebra']),
  ]);
  expect([early.length > 0, ofNew.length > 0, counts[0].count]).toEqual([true, true, 1]);
  await expect(editor.suggest(captioned[1])).rejects.toThrow('is not an item');
  await editor.settled();
  await editor.close();

  for (const item of captioned) caption(item, 'okapi');
  expect(termsIn(await open().suggest(file))).toEqual(['okapi']);
});
