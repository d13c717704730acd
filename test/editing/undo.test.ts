import fs from 'node:fs';
import { expect, test } from 'vitest';
import { add, folderWith } from './folder';

test('a file changed since the batch is left alone, and does not block older batches', async () => {
  const { writer, now, at } = folderWith({});
  await writer.edit([add('a', 'sky')]);
  await writer.edit([add('b', 'sky'), add('c', 'sky')]);
  fs.writeFileSync(at('b.txt'), 'sea');
  expect(await writer.undo()).toMatchObject({
    restored: ['c.jpg'],
    refused: [{ file: 'b.jpg', path: 'b.txt', message: expect.stringMatching(/changed since/) }],
  });
  expect((await writer.undo()).restored).toEqual(['a.jpg']);
  expect(await writer.undo()).toEqual({ restored: [], refused: [], paths: [] });
  expect(now()).toEqual({ 'b.txt': 'sea' });
});

test('undoing a batch that was reverted by hand says so, and leaves the batch before it', async () => {
  const { writer, now, at } = folderWith({});
  await writer.edit([add('a', 'sky')]);
  await writer.edit([add('b', 'sky')]);
  fs.rmSync(at('b.txt'));
  expect((await writer.undo()).refused[0].message).toMatch(/already/);
  expect(now()).toEqual({ 'a.txt': 'sky' });
});

test('undo in a subfolder takes its share of the last batch there, and leaves the rest for later', async () => {
  const { writer, writerIn, now } = folderWith({ 'cats/a.txt': 'cat', 'cats2/b.txt': 'cat' });
  await writer.edit([add('cats/a', 'sky'), add('cats2/b', 'sky')]);
  await writerIn('cats2').edit([add('b', 'sea')]);
  expect(await writerIn('cats').undo()).toEqual({ restored: ['a.jpg'], paths: ['a.txt'], refused: [] });
  expect(now()).toEqual({ 'cats/a.txt': 'cat', 'cats2/b.txt': 'cat, sky, sea' });
  await writer.undo();
  expect((await writer.undo()).restored).toEqual(['cats2/b.jpg']);
  expect(now()).toEqual({ 'cats/a.txt': 'cat', 'cats2/b.txt': 'cat' });
});

test.skipIf(process.platform === 'win32').each([
  ['work', 'set/a', 'data', 'a.jpg'],
  ['work', 'set/a', 'work', 'set/a.jpg'],
  ['data', 'a', 'work/set', 'a.jpg'],
  ['work', 'b', 'work', 'b.jpg'],
  ['work', 'b', 'data', 'a.txt'],
])('through links, an edit in %s of %s is undone from %s', async (from, stem, undoFrom, restored) => {
  const before = { 'data/a.txt': 'sky', 'work/set': '-> ../data', 'work/b.txt': '-> ../data/a.txt' };
  const { writerIn, now } = folderWith(before);
  await writerIn(from).edit([add(stem, 'sea')]);
  expect((await writerIn(undoFrom).undo()).restored).toEqual([restored]);
  expect(now()).toEqual(before);
});

test('the history holds the last 1,000 batches', async () => {
  const { writer, store, now } = folderWith({});
  // One transaction around it all spares the test 4,000 syncs.
  store.userData.transaction(() => {
    for (let i = 0; i < 1001; i++) writer.edit([add(`${i}`, 'sky')]);
    for (let i = 0; i < 1001; i++) writer.undo();
  });
  expect(now()).toEqual({ '0.txt': 'sky' });
});
