import fs from 'node:fs';
import { expect, test } from 'vitest';
import { encodeValue } from '../../../src/store/values';
import { add, folderWith, remove } from '../folder';

test('a file changed since the batch is left alone, and holds back older batches until it is skipped', async () => {
  const { writer, now, at } = folderWith({});
  await writer.edit([add('a', 'sky')]);
  await writer.edit([add('b', 'sky'), add('c', 'sky')]);
  fs.writeFileSync(at('b.txt'), 'sea');
  expect(await writer.undo()).toMatchObject({
    restored: ['c.jpg'],
    refused: [{ file: 'b.jpg', path: 'b.txt', message: expect.stringMatching(/changed since/) }],
  });
  expect(await writer.undo()).toMatchObject({ restored: [], blocked: [{ path: 'b.txt', text: '' }] });
  await writer.undo({ skip: true });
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
  expect(await writerIn('cats').undo()).toMatchObject({ restored: ['a.jpg'], paths: ['a.txt'], refused: [] });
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
  const before = {
    'data/a.txt': 'sky',
    'work/set': '-> ../data',
    'work/b.jpg': '-> ../data/a.jpg',
    'work/b.txt': '-> ../data/a.txt',
  };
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

test('a large table takes little room in the history, and comes back whole unless its row has changed', async () => {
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
  fs.writeFileSync(at('metadata.jsonl'), now()['metadata.jsonl'].replace('sea', 'lake'));
  expect((await writer.undo()).refused[0].message).toMatch(/changed since/);
});

test.each([
  ['metadata.jsonl', 4, '', (i, tags) => `{"file_name": "${i}.jpg", "text": "${tags}"}\n`],
  ['metadata.jsonl', 4000, '', (i, tags) => `{"file_name": "${i}.jpg", "text": "${tags}"}\n`],
  ['metadata.csv', 4, 'file_name,text\r\n', (i, tags) => `${i}.jpg,"${tags}"\r\n`],
  ['metadata.csv', 9000, 'file_name,text\n', (i, tags) => `${i}.jpg,"${tags}"\n`],
])(
  'a row of %s with %i rows is undone and redone after others were changed',
  async (name, count, header, row) => {
    const edited = count / 2;
    const table = (own: string, others: string) =>
      header + Array.from({ length: count }, (_, i) => row(i, i === edited ? own : others)).join('');
    const { writer, now, at } = folderWith({ [name]: table('sky, sun', 'a, b') });
    await writer.edit([add(`${edited}`, 'sea')]);
    fs.writeFileSync(at(name), table('sky, sun, sea', 'by, hand'));
    expect((await writer.undo()).refused).toEqual([]);
    expect(now()[name]).toBe(table('sky, sun', 'by, hand'));
    fs.writeFileSync(at(name), table('sky, sun', 'once, more'));
    await writer.redo();
    expect(now()[name]).toBe(table('sky, sun, sea', 'once, more'));
  },
);

test.each(['', '\0'.repeat(8)])(
  'a caption that a power cut left as %j is undone and redone',
  async (left) => {
    const { writer, now, at } = folderWith({ 'a.txt': 'sky' });
    await writer.edit([add('a', 'sea')]);
    fs.writeFileSync(at('a.txt'), left);
    await writer.undo();
    expect(now()).toEqual({ 'a.txt': 'sky' });
    await writer.redo();
    expect(now()).toEqual({ 'a.txt': 'sky, sea' });
  },
);

test('an edit of an unsaved text is stepped in that text, or on disk once it is saved', async () => {
  const { writer, writerIn, now, at } = folderWith({ 'a.txt': 'sky' });
  await writer.edit([add('a', 'sea')], { unsaved: { 'a.txt': 'sky, sun' } });
  const step = async (direction, text) =>
    (await writerIn('.')[direction]({ texts: { 'a.txt': text } })).buffers;
  expect(await step('undo', 'typed over')).toBeUndefined();
  expect(await step('undo', 'sky, sun, sea')).toEqual([{ path: 'a.txt', text: 'sky, sun' }]);
  expect(await step('redo', 'sky, sun')).toEqual([{ path: 'a.txt', text: 'sky, sun, sea' }]);
  expect(now()).toEqual({ 'a.txt': 'sky' });
  fs.writeFileSync(at('a.txt'), 'sky, sun, sea\n');
  await writer.undo();
  expect(now()).toEqual({ 'a.txt': 'sky, sun' });
});

test('an unsaved edit that was thrown away does not hold the history up', async () => {
  const { writer, now } = folderWith({});
  await writer.edit([add('a', 'sky')]);
  await writer.edit([add('a', 'sea')], { unsaved: { 'a.txt': 'sun' } });
  expect((await writer.undo()).refused[0].message).toMatch(/already/);
  await writer.undo();
  expect(now()).toEqual({});
});
