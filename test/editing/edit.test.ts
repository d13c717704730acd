import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_CAPTION_BYTES } from '../../src/captions';
import { add, folderWith, remove } from './folder';

test('one batch changes, makes and removes files, and undo takes all of it back', async () => {
  const before = { 'a.txt': 'sky,sea\r\n', 'c.txt': 'sun' };
  const { writer, now } = folderWith(before);
  const { changed } = await writer.edit([add('a', 'sun'), add('b', '__proto__'), remove('c', 'sun')]);
  expect(changed).toMatchObject([
    {
      file: 'a.jpg',
      paths: ['a.txt'],
      keywords: ['sky', 'sea', 'sun'],
      before: { keywords: ['sky', 'sea'] },
    },
    { file: 'b.jpg', paths: ['b.txt'], keywords: ['__proto__'] },
    { file: 'c.jpg', paths: ['c.txt'], keywords: [] },
  ]);
  expect(now()).toEqual({ 'a.txt': 'sky,sea,sun\r\n', 'b.txt': '__proto__\r\n' });
  expect(await writer.undo()).toMatchObject({
    restored: ['a.jpg', 'b.jpg', 'c.jpg'],
    paths: ['a.txt', 'b.txt', 'c.txt'],
    refused: [],
  });
  expect(now()).toEqual(before);
});

test('any edits, undone one by one, restore every byte', async () => {
  const keywords = fc.array(fc.constantFrom('sky', 'Sea', 'blue_sky', 'café', '空', '=1+1'), {
    maxLength: 3,
  });
  const saved = fc
    .tuple(
      fc.constantFrom('', '\uFEFF'),
      keywords,
      fc.constantFrom(',', ', ', '\r\n', '; '),
      fc.constantFrom('', '\n', ',\r\n'),
      fc.constantFrom<BufferEncoding>('utf8', 'utf16le'),
    )
    .map(([mark, list, gap, end, encoding]) => Buffer.from(mark + list.join(gap) + end, encoding));
  const stems = ['a', 'b', 'c'];
  const edit = fc
    .tuple(fc.constantFrom(...stems), keywords, keywords)
    .map(([stem, added, removed]) => ({ ...add(stem, ...added), remove: removed }));
  const files = fc.tuple(...stems.map(() => fc.oneof(saved, saved, fc.uint8Array(), fc.constant(undefined))));
  const { writer, now, at } = folderWith({});
  let undone = 0;
  await fc.assert(
    fc.asyncProperty(files, fc.array(fc.array(edit), { maxLength: 3 }), async (bytes, batches) => {
      for (const [place, content] of bytes.entries()) {
        if (content) fs.writeFileSync(at(`${stems[place]}.txt`), content);
        else fs.rmSync(at(`${stems[place]}.txt`), { force: true });
      }
      const states = [];
      for (const batch of batches) {
        const before = now();
        if ((await writer.edit(batch)).changed.length > 0) states.push(before);
        else expect(now()).toEqual(before);
      }
      undone += states.length;
      for (const state of states.reverse()) {
        expect((await writer.undo()).refused).toEqual([]);
        expect(now()).toEqual(state);
      }
    }),
  );
  expect(undone).toBeGreaterThan(0);
});

test('an edit that changes nothing is not a step in the history', async () => {
  const { writer, now } = folderWith({ 'a.txt': 'sky' });
  await writer.edit([add('a', 'sea')]);
  expect(await writer.edit([add('a', 'sea'), remove('b', 'sky')])).toEqual({
    changed: [],
    buffers: [],
    refused: [],
    paths: [],
    unguided: 0,
    xmp: false,
  });
  await writer.undo();
  expect(now()).toEqual({ 'a.txt': 'sky' });
});

test('items that share a sidecar get both edits', async () => {
  const { writer } = folderWith({ 'a.txt': 'sky' });
  const { changed } = await writer.edit([add('a', 'sea'), { ...add('a', 'sun'), files: ['a.png'] }]);
  expect(changed.map(({ keywords }) => keywords.join())).toEqual(['sky,sea,sun', 'sky,sea,sun']);
  expect((await writer.undo()).restored).toEqual(['a.jpg', 'a.png']);
});

test('unsaved text is edited in place of its file', async () => {
  const { writer, now } = folderWith({ 'a.txt': 'sky' });
  const { buffers, changed } = await writer.edit([add('a', 'sun')], {
    unsaved: { 'a.txt': 'sky, sea', 'b.txt': 'x' },
  });
  expect(buffers).toEqual([{ path: 'a.txt', text: 'sky, sea, sun' }]);
  expect(changed[0].keywords).toEqual(['sky', 'sea', 'sun']);
  expect(now()).toEqual({ 'a.txt': 'sky' });
  expect((await writer.undo()).restored).toEqual([]);
});

test('a file keeps its encoding, and refuses a keyword that the encoding lacks', async () => {
  const { writerIn, now } = folderWith({ 'a.txt': 'caf\xe9', 'b.txt': 'sky' });
  const { refused } = await writerIn('.', 'windows-1252').edit([add('a', 'thé'), add('b', '空')]);
  expect(refused.map(({ file }) => file)).toEqual(['b.jpg']);
  expect(now()).toEqual({ 'a.txt': 'caf\xe9, th\xe9', 'b.txt': 'sky' });
});

test.each<[string, Record<string, string>, RegExp]>([
  ['bytes that do not decode', { 'a.txt': 'caf\xe9' }, /UTF-8/],
  ['a file past the size limit', { 'a.txt': 'a, '.repeat(MAX_CAPTION_BYTES) }, /limit/],
  ['a sidecar that another picture reads', { 'a.txt': 'sky', 'a.png': '' }, /also the caption of a.png/],
])('%s is refused, and the rest go on', async (_, files, message) => {
  const { writer, now } = folderWith(files);
  const before = now();
  const { refused } = await writer.edit([add('a', 'sea'), add('z', 'sea')]);
  expect(refused).toEqual([{ file: 'a.jpg', path: 'a.txt', message: expect.stringMatching(message) }]);
  expect(now()).toEqual({ ...before, 'z.txt': 'sea' });
});

test('an edit of two items that share a sidecar is made once', async () => {
  const { writer, now } = folderWith({ 'a.txt': 'left, sky' });
  const rename = [
    { from: 'left', to: 'right' },
    { from: 'right', to: 'left' },
  ];
  await writer.edit([{ files: ['a.jpg', 'a.png', 'a.jpg'], rename }]);
  expect(now()).toEqual({ 'a.txt': 'right, sky' });
});

test('an edit reaches a keyword that only the unsaved text has', async () => {
  const { writer } = folderWith({ 'a.txt': 'sky' });
  const { buffers, changed } = await writer.edit([remove('a', 'sea')], { unsaved: { 'a.txt': 'sun, sea' } });
  expect(buffers).toEqual([{ path: 'a.txt', text: 'sun' }]);
  expect(changed[0].before.keywords).toEqual(['sun', 'sea']);
});

test('a dry run that stops at its top gives the first changes of the whole one', async () => {
  const { writer, now } = folderWith({ 'a.txt': 'sky', 'b.txt': 'sea', 'c.txt': 'sun', 'd.txt': 'fog' });
  const edits = [{ files: ['a.jpg', 'b.jpg', 'c.jpg', 'd.jpg'], add: ['sea'] }];
  const whole = await writer.edit(edits, { dryRun: true });
  const page = (top) => writer.edit(edits, { dryRun: true, stopsAtTop: true, top });
  expect(await page(2)).toEqual({ ...whole, changed: whole.changed.slice(0, 2), isPartial: true });
  expect(await page(3)).toEqual(whole);
  await writer.edit(edits, { stopsAtTop: true, top: 1 });
  expect(now()).toEqual({ 'a.txt': 'sky, sea', 'b.txt': 'sea', 'c.txt': 'sun, sea', 'd.txt': 'fog, sea' });
});

test('a batch that raises a named question is held back, and any other is written', async () => {
  const { writer, now } = folderWith({});
  const edits = [add('a', 'sea')];
  expect(await writer.edit(edits, { dryRunIf: ['unguided'] })).toMatchObject({ isHeldBack: true });
  expect(now()).toEqual({});
  expect(await writer.edit(edits, { dryRunIf: ['xmp'] })).not.toHaveProperty('isHeldBack');
  expect(now()['a.txt'].trim()).toBe('sea');
});

test('a dry run gives the same changes and refusals, and leaves no trace', async () => {
  const before = { 'a.txt': 'sky', 'b.txt': 'sky' };
  const { writer, now, at } = folderWith(before);
  fs.chmodSync(at('b.txt'), 0o444);
  const edits = [add('a', 'sea'), add('b', 'sea'), add('c', 'sea')];
  const preview = await writer.edit(edits, { dryRun: true });
  expect(now()).toEqual(before);
  expect(await writer.undo()).toEqual({ restored: [], refused: [], paths: [] });
  expect([preview.changed.length, preview.refused.length]).toEqual([2, 1]);
  expect(await writer.edit(edits)).toEqual({
    ...preview,
    batch: expect.any(String),
    paths: ['a.txt', 'c.txt'],
  });
});

test('the hook hears of a batch before any file is touched', async () => {
  const { writer, now } = folderWith({ 'a.txt': 'sky' });
  const heard = [];
  await writer.edit(
    [add('a', 'sea')],
    {},
    { beforeWriting: ([{ keywords }]) => heard.push(keywords, now()) },
  );
  expect(heard).toEqual([['sky', 'sea'], { 'a.txt': 'sky' }]);
});

describe.skipIf(process.platform === 'win32')('links and permissions', () => {
  test('mode and owner survive an edit, and a removal with its undo', async () => {
    const { writer, at } = folderWith({ 'a.txt': 'sky' });
    fs.chmodSync(at('a.txt'), 0o662);
    if (process.getuid?.() === 0) fs.chownSync(at('a.txt'), 1234, 5678);
    const { mode, uid, gid } = fs.statSync(at('a.txt'));
    await writer.edit([add('a', 'sea')]);
    expect(fs.statSync(at('a.txt'))).toMatchObject({ mode, uid, gid, size: 8 });
    await writer.edit([remove('a', 'sky', 'sea')]);
    await writer.undo();
    expect(fs.statSync(at('a.txt'))).toMatchObject({ mode, uid, gid, size: 8 });
  });

  test('an edit goes through a symbolic link', async () => {
    const { writer, now } = folderWith({ 'a.txt': '-> b.txt', 'b.txt': 'sky' });
    await writer.edit([add('a', 'sea'), add('b', 'sun')]);
    expect(now()).toEqual({ 'a.txt': '-> b.txt', 'b.txt': 'sky, sea, sun' });
  });

  test('a link to a file with unsaved text is edited in that text', async () => {
    const { writer } = folderWith({ 'a.txt': '-> b.txt', 'b.txt': 'sky' });
    const { buffers } = await writer.edit([add('a', 'sea')], { unsaved: { 'b.txt': 'sun' } });
    expect(buffers).toEqual([{ path: 'b.txt', text: 'sun, sea' }]);
  });

  test('removing the last keyword of a link removes the link, undoably, and spares its target', async () => {
    const before = { 'a.txt': '-> b.txt', 'b.txt': 'sky' };
    const { writer, now } = folderWith(before);
    await writer.edit([remove('a', 'sky')]);
    expect(now()).toEqual({ 'b.txt': 'sky' });
    await writer.undo();
    expect(now()).toEqual(before);
  });

  test('links to nothing, to themselves and to other kinds of file are refused', async () => {
    const before = { 'a.txt': '-> gone.txt', 'b.txt': '-> b.txt', 'c.txt': '-> profile', profile: 'sky' };
    const { writer, now } = folderWith(before);
    const { refused } = await writer.edit(['a', 'b', 'c'].map((stem) => add(stem, 'sea')));
    expect(refused.map(({ message }) => message).join()).toMatch(
      /no such file.*symbolic links.*not a caption/,
    );
    expect(now()).toEqual(before);
  });

  test('the other name of a hard link keeps its text', async () => {
    const { writer, now, at } = folderWith({ 'a.txt': 'sky' });
    fs.linkSync(at('a.txt'), at('b.txt'));
    await writer.edit([add('a', 'sea')]);
    expect(now()).toEqual({ 'a.txt': 'sky, sea', 'b.txt': 'sky' });
  });
});
