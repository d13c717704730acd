import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Catalogue } from '../../src/scan/catalogue';
import { LINK_NOT_FOLLOWED } from '../../src/store/paths';
import { scratchDirectory } from '../store/program';
import { sandbox } from './run-cli';

const { root, run, json, makeFolder } = sandbox();
const HASH = '0123456789abcdef0123456789abcd';
const ROW = '{"file_name": "images/a.jpg", "tags": ["sea"]}\n';

/** The folder `set`, in which each name is a link to a file outside. */
function linked(links: Record<string, string>) {
  const top = scratchDirectory();
  for (const [name, target] of Object.entries(links)) {
    for (const path of [join(top, target), join(top, 'set', name)])
      fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(join(top, target), name.endsWith('.txt') ? 'sea\n' : name.endsWith('.jsonl') ? ROW : '');
    fs.symlinkSync(join(top, target), join(top, 'set', name));
  }
  return top;
}

function scanned(folder: string, confined = false) {
  const catalogue = new Catalogue({ folder, confined }, { headerOf: () => ({}) });
  catalogue.scan();
  return catalogue;
}
const keywordsIn = (catalogue: Catalogue) =>
  [...catalogue.entries.values()].flatMap(({ keywords }) => keywords);

test.each<[string, Record<string, string>]>([
  ['a pool', { 'a.jpg': 'pool/x.jpg', 'a.txt': 'pool/x.txt' }],
  ['the Hugging Face cache', { 'a.jpg': 'blobs/11', 'a.txt': 'blobs/22' }],
  ['DVC', { 'a.jpg': `cache/md5/1a/${HASH}`, 'a.txt': `cache/md5/2b/${HASH}` }],
  [
    'git-annex',
    { 'a.jpg': '.git/annex/objects/Aa/Bb/K.jpg/K.jpg', 'a.txt': '.git/annex/objects/Cc/Dd/L.txt/L.txt' },
  ],
  ['a table in a cache', { 'images/a.jpg': 'blobs/11', 'metadata.jsonl': 'blobs/22' }],
  [
    'a table above its pictures',
    { 'images/a.jpg': 'pool/images/a.jpg', 'metadata.jsonl': 'pool/metadata.jsonl' },
  ],
])('a data set linked from %s is read, unless it is confined', (_, links) => {
  const folder = join(linked(links), 'set');
  expect([keywordsIn(scanned(folder)), scanned(folder).problems()]).toEqual([['sea'], []]);
  expect(keywordsIn(scanned(folder, true))).toEqual([]);
});

test.each<[string, Record<string, string>]>([
  ['a.txt', { 'a.jpg': 'pool/a.jpg', 'a.txt': 'private/a.txt' }],
  ['a.txt', { 'a.jpg': 'pool/a.jpg', 'a.txt': 'pool/key' }],
  ['a.txt', { 'a.jpg': 'private/hosts', 'a.txt': 'private/a.txt' }],
  ['a.txt', { 'a.jpg': 'other/a.jpg', 'b.jpg': 'pool/b.jpg', 'a.txt': 'pool/a.txt' }],
  ['metadata.jsonl', { 'images/a.jpg': 'pool/a.jpg', 'metadata.jsonl': 'private/metadata.jsonl' }],
])('%s is not read where no picture of its own leads: %j', (path, links) => {
  const catalogue = scanned(join(linked(links), 'set'));
  expect([keywordsIn(catalogue), catalogue.problems()]).toEqual([[], [{ path, message: LINK_NOT_FOLLOWED }]]);
});

test('a linked directory that holds both is read, and so is a link whose picture comes later', () => {
  const top = linked({ 'a.txt': 'pool/a.txt' });
  fs.writeFileSync(join(top, 'pool/a.jpg'), '');
  const catalogue = scanned(join(top, 'set'));
  fs.symlinkSync(join(top, 'pool/a.jpg'), join(top, 'set/a.jpg'));
  catalogue.refresh(['a.jpg']);
  expect([keywordsIn(catalogue), catalogue.problems()]).toEqual([['sea'], []]);

  fs.mkdirSync(join(top, 'whole'));
  fs.symlinkSync(join(top, 'pool'), join(top, 'whole/pool'));
  expect(keywordsIn(scanned(join(top, 'whole')))).toEqual(['sea']);
});

test('a link to a private file is not read, exported or written until a rule allows it', {
  timeout: 120_000,
}, async () => {
  await makeFolder('set', [null, 'sea\n']);
  const secret = join(root, 'private.txt');
  fs.writeFileSync(secret, 'secret\n');
  fs.symlinkSync(secret, join(root, 'set/0.txt'));
  const expectOnlyOwnCaption = (output) => {
    expect(output).toContain('sea');
    expect(output).not.toContain('secret');
  };

  const exported = await run(['export', 'set', '--format', 'jsonl', '--out', 'out.jsonl']);
  expect(exported.stderr).toContain('--follow-links');
  expectOnlyOwnCaption(fs.readFileSync(join(root, 'out.jsonl'), 'utf8'));
  expect((await run(['edit', 'set', '--add', 'sky'])).status).toBe(1);
  expect(fs.readFileSync(secret, 'utf8')).toBe('secret\n');

  expect((await json(['rules', 'set', '--follow-links'])).rows).toMatchObject([{ followLinks: true }]);
  expectOnlyOwnCaption((await run(['captions', 'set', '--confined'])).stdout);
  expect((await run(['edit', 'set', '--add', 'sky'])).status).toBe(0);
  expect(fs.readFileSync(secret, 'utf8')).toBe('secret, sky\n');

  expect((await json(['rules', 'set', '--no-follow-links'])).rows).toEqual([]);
  expectOnlyOwnCaption((await run(['captions', 'set'])).stdout);
});

test('a table in a linked directory is read only if its pictures are linked from beside it', () => {
  const top = scratchDirectory();
  for (const directory of ['set/images', 'whole', 'pool/images', 'pool/notes'])
    fs.mkdirSync(join(top, directory), { recursive: true });
  fs.writeFileSync(join(top, 'pool/notes/metadata.jsonl'), ROW.replace('images', '../images'));
  for (const folder of ['set', 'pool']) fs.writeFileSync(join(top, folder, 'images/a.jpg'), '');
  for (const link of ['set/notes', 'whole/notes', 'whole/images'])
    fs.symlinkSync(join(top, 'pool', basename(link)), join(top, link));

  const catalogue = scanned(join(top, 'set'));
  catalogue.refresh(['notes/metadata.jsonl']);
  expect([keywordsIn(catalogue), catalogue.problems()]).toEqual([
    [],
    [{ path: 'notes/metadata.jsonl', message: LINK_NOT_FOLLOWED }],
  ]);
  expect(keywordsIn(scanned(join(top, 'whole')))).toEqual(['sea']);
});
