import fs from 'node:fs';
import { expect, test } from 'vitest';
import { encodeValue } from '../../src/store/values';
import { add, folderWith, remove } from './folder';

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
  const pictures = Object.fromEntries(Array.from({ length: 1001 }, (_, i) => [`${i}.jpg`, '']));
  const { writer, store, now, catalogueIn } = folderWith(pictures);
  const catalogue = catalogueIn();
  // One transaction around it all spares the test 4,000 syncs.
  store.userData.transaction(() => {
    for (let i = 0; i < 1001; i++) writer.bare.edit(catalogue, { edits: [add(`${i}`, 'sky')] });
    for (let i = 0; i < 1001; i++) writer.undo();
  });
  expect(now()).toEqual({ '0.txt': 'sky' });
});

test('a named batch is undone alone, and waits for later edits of its files', async () => {
  const { writer, now } = folderWith({});
  const { batch } = await writer.edit([add('a', 'sky'), add('b', 'sky')]);
  await writer.edit([add('b', 'sea')]);
  expect(await writer.undo({ batch })).toMatchObject({ restored: ['a.jpg'], refused: [{ file: 'b.jpg' }] });
  await writer.undo();
  await writer.undo({ batch });
  expect(now()).toEqual({});
  await writer.edit([add('c', 'sky')]);
  expect((await writer.undo({ batch })).restored).toEqual([]);
});

test('a file with unsaved changes is refused, however often, and stays undoable', async () => {
  const { writer, now } = folderWith({});
  await writer.edit([add('a', 'sky')]);
  await writer.edit([add('a', 'sea')]);
  for (let i = 0; i < 4; i++) {
    expect((await writer.undo({ unsaved: ['a.txt'] })).refused[0].message).toMatch(/unsaved/);
  }
  await writer.undo();
  expect(now()).toEqual({ 'a.txt': 'sky' });
});

test("a subfolder undoes a table above it, unless the edit was also of others' rows", async () => {
  const before = {
    'metadata.csv': 'file_name,tags\ncats/a.jpg,cat\ndogs/b.jpg,dog\n',
    'cats/a.jpg': '',
    'dogs/b.jpg': '',
  };
  const { writer, writerIn, now, folder } = folderWith(before);
  await writer.edit([add('cats/a', 'sky'), add('dogs/b', 'sky')]);
  await writer.edit([add('cats/a', 'sea')]);
  expect(await writerIn('cats').undo()).toMatchObject({ restored: ['a.jpg'], refused: [] });
  expect((await writerIn('cats').undo()).refused).toEqual([
    { file: 'a.jpg', path: '../metadata.csv', message: expect.stringContaining(`Undo it from ${folder}.`) },
  ]);
  await writer.undo();
  expect(now()).toEqual({ 'metadata.csv': before['metadata.csv'] });
});

test('a large table takes little room in the history, and comes back whole unless it has changed', async () => {
  const rows = Array.from(
    { length: 4000 },
    (_, i) => `{"file_name": "${i}.jpg", "tags": ["sky", "n${i}"]}\n`,
  );
  const before = { 'metadata.jsonl': rows.join('') };
  const { writer, now, store, at } = folderWith(before);
  const { batch } = await writer.edit([add('2000', 'sea')]);
  expect(encodeValue(store.userData.table('undo-batches').get(batch)).length).toBeLessThan(4000);
  await writer.edit([remove('0', 'sky'), add('3999', 'sea')]);
  await writer.undo();
  await writer.undo();
  expect(now()).toEqual(before);
  await writer.edit([add('2000', 'sea')]);
  fs.appendFileSync(at('metadata.jsonl'), '\n');
  expect((await writer.undo()).refused[0].message).toMatch(/changed since/);
});
