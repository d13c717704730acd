import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { termOf } from '../../src/captions';
import { add, folderWith, remove } from './folder';

const xmp = (...keywords) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:subject><rdf:Bag>${keywords.map((word) => `<rdf:li>${word}</rdf:li>`).join('')}</rdf:Bag></dc:subject>
</rdf:Description></rdf:RDF></x:xmpmeta>\n`;
const jsonl = (name, ...tags) => `${JSON.stringify({ file_name: name, tags })}\n`;
const keywordsOf = (catalogue, file) => catalogue.entries.get(file).keywords;

test('a removal reaches every origin, both XMP names included', async () => {
  const { writer, catalogueIn } = folderWith({
    'a.txt': 'sky, sea',
    'a.xmp': xmp('Sky'),
    'a.jpg.xmp': xmp('sky', 'sun'),
    'metadata.jsonl': jsonl('a.jpg', 'sky', 'sand'),
  });
  const { changed, paths, xmp: toXmp } = await writer.edit([remove('a', 'sky')]);
  expect([changed.length, paths.length, toXmp]).toEqual([1, 4, true]);
  expect(changed[0].keywords).toEqual(['sea', 'sand', 'sun']);
  expect(keywordsOf(catalogueIn(), 'a.jpg')).toEqual(changed[0].keywords);
});

test('a keyword is added to one origin, and only if all lack it', async () => {
  const { writer, now } = folderWith({ 'a.txt': 'sky', 'a.xmp': xmp('Sea', 'fog') });
  await writer.edit([add('a', 'sea', 'sun')]);
  expect(now()).toEqual({ 'a.txt': 'sky, sun', 'a.xmp': xmp('Sea', 'fog') });
  await writer.edit([{ ...remove('a', 'sea'), rename: [{ from: 'fog', to: 'mist' }], add: ['sea', 'mist'] }]);
  expect(now()).toEqual({ 'a.txt': 'sky, sun, sea', 'a.xmp': xmp('mist') });
});

test('a change to embedded keywords makes a sidecar that starts from them', async () => {
  const fields = { subject: ['sky', 'sea'] };
  const { writer, now, catalogueIn } = folderWith({}, { 'a.jpg': fields, 'b.jpg': fields, 'c.jpg': fields });
  await writer.edit([remove('a', 'sky'), add('b', 'sun'), remove('c', 'fog')]);
  expect(Object.keys(now())).toEqual(['a.xmp', 'b.xmp']);
  expect(keywordsOf(catalogueIn(), 'a.jpg')).toEqual(['sea']);
  expect(keywordsOf(catalogueIn(), 'b.jpg')).toEqual(['sky', 'sea', 'sun']);
});

test("img2dataset's two copies of a caption stay in step", async () => {
  const json = (caption) => `{"url": "https://example.com/a.jpg", "key": "a", "caption": "${caption}"}`;
  const { writer, now } = folderWith({ 'a.txt': 'sky, sea', 'a.json': json('sky, sea') });
  await writer.edit([add('a', 'sun')]);
  expect(now()).toEqual({ 'a.txt': 'sky, sea, sun', 'a.json': json('sky, sea, sun') });
});

test.each([
  ['Places|Paris', { 'Places|Paris': 'Places|Paris' }],
  ['Paris', { Paris: 'Places|Paris' }],
])('%s reaches XMP as a path, and text as its leaf', async (keyword, paths) => {
  const { writer, now, catalogueIn } = folderWith({ 'a.xmp': xmp('sky'), 'b.txt': 'sky' });
  await writer.edit([{ files: ['a.jpg', 'b.jpg'], add: [keyword, 'constructor', ':|'] }], { paths });
  expect(catalogueIn().entries.get('a.jpg').paths).toContain('Places|Paris');
  expect(now()['b.txt']).toBe('sky, Paris, constructor, :|');
});

test('a bar that no photo has yet makes a path in XMP, and stays as typed in text', async () => {
  const { writer, now, catalogueIn } = folderWith({ 'a.xmp': xmp('sky'), 'b.txt': 'sky, d' });
  await writer.edit([{ files: ['a.jpg', 'b.jpg'], add: ['c|d'] }]);
  expect(catalogueIn().entries.get('a.jpg').paths).toContain('c|d');
  expect(now()['b.txt']).toBe('sky, d, c|d');
});

test('XMP is written in UTF-8 whatever the encoding of text files', async () => {
  const { writerIn, at } = folderWith({ 'a.xmp': xmp('sky') });
  await writerIn('.', 'windows-1252').edit([add('a', 'café')]);
  expect(fs.readFileSync(at('a.xmp'), 'utf8')).toContain('café');
});

test('first captions go where the user chose, and are counted', async () => {
  const { writer, now } = folderWith({});
  const { unguided } = await writer.edit([add('a', 'sky'), add('b', 'sea')], { newCaptions: 'jsonl' });
  expect(unguided).toBe(2);
  expect(now()).toEqual({ 'metadata.jsonl': expect.stringMatching(/a\.jpg.*sky.*\n.*b\.jpg.*sea/) });
});

test('an item with an unreadable origin is left alone', async () => {
  const before = { 'a.txt': 'sky, sea', 'a.xmp': xmp('sky').slice(0, -40) };
  const { writer, now } = folderWith(before);
  expect((await writer.edit([remove('a', 'sky')])).refused).toMatchObject([{ file: 'a.jpg', path: 'a.xmp' }]);
  expect(now()).toEqual(before);
});

test("where one of an item's files is refused, the result says what the item is left with", async () => {
  const { writer, at } = folderWith({ 'a.txt': 'sky, sea', 'a.xmp': xmp('sky') });
  fs.chmodSync(at('a.xmp'), 0o444);
  expect(await writer.edit([remove('a', 'sky')])).toMatchObject({
    changed: [{ keywords: ['sea', 'sky'], paths: ['a.txt'] }],
    refused: [{ path: 'a.xmp', message: 'The file is read-only. The edit reaches only a.txt.' }],
    xmp: false,
  });
});

test.each([
  ['metadata.jsonl', 'a.jpg', 'a.jpg', 'a.jpg', 'cats/b.jpg', 'cats/b.jpg'],
  ['metadata.jsonl', '.\\cats\\a.jpg', 'cats/a.jpg', 'cats', 'pets', '.\\pets\\a.jpg'],
  ['set/metadata.jsonl', 'a.jpg', 'set/a.jpg', 'set', 'data', 'a.jpg'],
  ['metadata.jsonl', 'a.jpg', 'images/a.jpg', 'images/a.jpg', 'images/b.jpg', 'b.jpg'],
  ['metadata.jsonl', 'a', 'a.jpg', 'a.jpg', 'b.jpg', 'b'],
  ['metadata.jsonl', '/data/cats/a.jpg', 'cats/a.jpg', 'cats', 'pets', '/data/pets/a.jpg'],
])('in %s, the row %s of %s follows a move of %s to %s', async (table, name, file, from, to, renamed) => {
  const { writer, now, at, catalogueIn } = folderWith({
    [table]: jsonl(name, 'sky'),
    [file]: '',
    'cats/z.jpg': '',
  });
  const catalogue = catalogueIn();
  fs.renameSync(at(from), at(to));
  expect((await writer.bare.renameRows(catalogue, [{ from, to }])).refused).toEqual([]);
  expect(Object.values(now())).toEqual([jsonl(renamed, 'sky')]);
});

test('in any mix of formats, edits read back as reported, and undoing them restores every byte', async () => {
  const word = fc.constantFrom('sky', 'Sea', 'blue_sky', 'café', '空', '=1+1');
  const words = fc.uniqueArray(word, { maxLength: 3 });
  const forms = {
    'a.txt': (list) => `\uFEFF${list.join(',')}\r\n`,
    'a.json': (list) => JSON.stringify({ key: 'a', caption: list.join(', ') }),
    'a.xmp': (list) => xmp(...list),
    'b.jpg.xmp': (list) => xmp(...list),
    'b.tags': (list) => list.join('\n'),
    'metadata.jsonl': (list) => jsonl('a.jpg', ...list) + jsonl('c.jpg', 'sky'),
    'metadata.csv': (list) => `file_name,tags,n\r\nb.jpg,"${list.join(', ')}",1\r\nc.jpg,sun,2`,
    'captions.json': (list) =>
      JSON.stringify({
        images: [{ id: 1, file_name: 'c.jpg' }],
        annotations: [{ id: 1, image_id: 1, caption: `A photo of the ${list.join(' and ')} at dawn.` }],
      }),
  };
  const saved = fc.record(
    Object.fromEntries(Object.keys(forms).map((name) => [name, fc.option(words, { freq: 2 })])),
  );
  const edit = fc.record(
    {
      files: fc.subarray(['a.jpg', 'b.jpg', 'c.jpg', 'd.jpg'], { minLength: 1 }),
      add: words,
      remove: words,
      rename: fc.array(fc.record({ from: word, to: word }), { maxLength: 2 }),
      replace: fc.record({ from: word, to: word }),
      spaces: fc.boolean(),
      sortAfter: fc.nat(1),
    },
    { requiredKeys: ['files'] },
  );
  const batches = fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 2 });
  const { writer, now, at, catalogueIn } = folderWith({}, { 'b.jpg': { subject: ['sky', 'fog'] } });
  let undone = 0;
  await fc.assert(
    fc.asyncProperty(saved, batches, async (lists, requests) => {
      for (const name of Object.keys(now())) fs.rmSync(at(name));
      for (const [name, list] of Object.entries(lists))
        if (list) fs.writeFileSync(at(name), forms[name](list));
      const states = [];
      for (const edits of requests) {
        const before = now();
        const { batch, changed } = await writer.edit(edits);
        if (batch) states.push(before);
        else expect(now()).toEqual(before);
        const catalogue = catalogueIn();
        const terms = (keywords) => new Set(keywords.map(termOf));
        for (const { file, keywords } of changed)
          expect(terms(keywordsOf(catalogue, file))).toEqual(terms(keywords));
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
