import { once } from 'node:events';
import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { program, start } from '../store/program';
import { add, folderWith, remove } from './folder';

// Failures are injected, because root may write anywhere and a test cannot fill a disk.
const failure = (code: string) => Object.assign(new Error(code), { code });

function makeFolderReadOnly() {
  return vi.spyOn(fs, 'renameSync').mockImplementation(() => {
    throw failure('EACCES');
  });
}

test('a read-only file is neither changed nor removed', async () => {
  const { writer, now, at } = folderWith({ 'a.txt': 'sky', 'b.txt': 'sky' });
  for (const name of ['a.txt', 'b.txt']) fs.chmodSync(at(name), 0o444);
  const { refused } = await writer.edit([add('a', 'sea'), remove('b', 'sky'), add('c', 'sea')]);
  expect(refused.map(({ message }) => message)).toEqual(Array(2).fill('The file is read-only.'));
  expect(now()).toEqual({ 'a.txt': 'sky', 'b.txt': 'sky', 'c.txt': 'sea' });
});

test('a disk that fills in the middle of a file leaves it wholly old', async () => {
  const { writer, now } = folderWith({ 'a.txt': 'sky', 'b.txt': 'sky' });
  const write = fs.writeFileSync;
  vi.spyOn(fs, 'writeFileSync').mockImplementation((file, bytes) => {
    if (!String(bytes).includes('sea')) return write(file, bytes);
    write(file, 'sk');
    throw failure('ENOSPC');
  });
  const { refused } = await writer.edit([add('a', 'sea'), add('b', 'sun')]);
  expect(refused).toEqual([{ file: 'a.jpg', path: 'a.txt', message: 'The disk is full.' }]);
  expect(now()).toEqual({ 'a.txt': 'sky', 'b.txt': 'sky, sun' });
});

test('no file is touched if the journal cannot be written', async () => {
  const { writer, now, store } = folderWith({ 'a.txt': 'sky' });
  vi.spyOn(store.userData, 'transaction').mockImplementation(() => {
    throw failure('ENOSPC');
  });
  expect((await writer.edit([add('a', 'sea')])).refused[0].message).toMatch(/undo.*disk is full/);
  expect(now()).toEqual({ 'a.txt': 'sky' });
});

test('a file that another program saves during the batch is not overwritten', async () => {
  const { writer, now, at } = folderWith({ 'a.txt': 'sky', 'b.txt': 'sky' });
  const fstat = fs.fstatSync;
  vi.spyOn(fs, 'fstatSync').mockImplementationOnce((descriptor) => {
    for (const name of ['a.txt', 'b.txt', 'c.txt']) fs.writeFileSync(at(name), 'theirs');
    return fstat(descriptor);
  });
  const { refused } = await writer.edit(['a', 'b', 'c'].map((stem) => add(stem, 'sea')));
  expect(refused.filter(({ message }) => /changed while/.test(message))).toHaveLength(3);
  expect(now()).toEqual({ 'a.txt': 'theirs', 'b.txt': 'theirs', 'c.txt': 'theirs' });
  expect(await writer.undo()).toEqual({ restored: [], refused: [], paths: [] });
});

test('an old file that is rewritten with its size and date kept is not overwritten', async () => {
  const { writer, now, at } = folderWith({ 'a.txt': 'sky' });
  const backdate = () => fs.utimesSync(at('a.txt'), 1000, 1000);
  backdate();
  await new Promise((resolve) => setTimeout(resolve, 30));
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 60_000);
  function beforeWriting() {
    fs.writeFileSync(at('a.txt'), 'sun');
    backdate();
  }
  const { refused, batch } = await writer.edit([add('a', 'sea')], {}, { beforeWriting });
  expect([refused[0].message, batch]).toEqual([expect.stringMatching(/changed while/), undefined]);
  expect(now()).toEqual({ 'a.txt': 'sun' });
});

test('an undo that meets a read-only folder can be tried again', async () => {
  const { writer, now } = folderWith({ 'a.txt': 'sky' });
  await writer.edit([add('a', 'sea')]);
  const readOnly = makeFolderReadOnly();
  expect((await writer.undo()).refused[0].message).toMatch(/read-only.*Undo again/);
  expect(now()).toEqual({ 'a.txt': 'sky, sea' });
  readOnly.mockRestore();
  await writer.undo();
  expect(now()).toEqual({ 'a.txt': 'sky' });
});

test('a batch that fails to undo stays next, however often', async () => {
  const { writer, at } = folderWith({});
  await writer.edit([add('a', 'sky')]);
  await writer.edit([add('b', 'sky')]);
  fs.chmodSync(at('b.txt'), 0o444);
  for (let i = 0; i < 5; i++) expect((await writer.undo()).refused).toHaveLength(1);
  fs.chmodSync(at('b.txt'), 0o644);
  expect((await writer.undo()).restored).toEqual(['b.jpg']);
});

const many = Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`${i}.txt`, 'sky']));
const pictures = Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`${i}.jpg`, '']));

/** Adds a keyword to `many`, and waits for the given time just before its 400th rename. */
const batchProgram = () =>
  program(
    `const [folder, store, keyword, pause] = args;
    const rename = fs.renameSync;
    let renames = 0;
    fs.renameSync = (from, to) => {
      if (++renames === 400) {
        fs.writeSync(1, 'halfway ');
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Number(pause));
      }
      rename(from, to);
    };
    const catalogue = new Catalogue({ folder }, {});
    catalogue.scan();
    const edits = [{ files: [...catalogue.entries.keys()], add: [keyword] }];
    const { changed } = await new CaptionWriter(folder, openStore(store).userData).edit(catalogue, { edits });
    console.log(changed.length);`,
    ['store', 'editing/caption-writer', 'scan/catalogue'],
  );

test('after a kill each file is whole, the next start clears up, and undo restores the rest', async () => {
  const { writer, now, folder, storeDirectory } = folderWith({ ...many, ...pictures });
  const { child, ended } = start([batchProgram(), folder, storeDirectory, 'sea', 'Infinity']);
  await Promise.race([once(child.stdout, 'data'), ended.then(({ errors }) => expect(errors).toBe(''))]);
  child.kill('SIGKILL');
  await ended;
  expect(Object.keys(now())).toHaveLength(1001);
  await writer.recover();
  expect(Object.values(now()).sort()).toEqual([...Array(601).fill('sky'), ...Array(399).fill('sky, sea')]);
  const { restored, refused } = await writer.undo();
  expect([restored.length, refused.length]).toEqual([399, 0]);
  expect(now()).toEqual(many);
});

test('starting up does not disturb a batch that another process is running', async () => {
  const { writer, folder, storeDirectory } = folderWith({ ...many, ...pictures });
  const { child, ended } = start([batchProgram(), folder, storeDirectory, 'sea', '300']);
  await Promise.race([once(child.stdout, 'data'), ended.then(({ errors }) => expect(errors).toBe(''))]);
  await writer.recover();
  expect((await ended).output).toBe('halfway 1000');
});

test('two processes that edit the same files lose no edit that they report', async () => {
  const { writer, now, folder, storeDirectory } = folderWith({ ...many, ...pictures });
  const batch = batchProgram();
  const keywords = ['sea', 'sun'];
  const ends = await Promise.all(
    keywords.map((word) => start([batch, folder, storeDirectory, word, '0']).ended),
  );
  const reported = ends.map(({ output }) => Number(output.split(' ').at(-1)));
  const found = keywords.map((word) => Object.values(now()).filter((text) => text.includes(word)).length);
  expect(found).toEqual(reported);
  expect(Math.max(...found)).toBe(1000);
  await writer.undo();
  await writer.undo();
  expect(now()).toEqual(many);
});
