import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DANBOORU_CSV } from '../fixtures/tag-list';
import { sandbox } from './run-cli';

const { root, run, json, makeFolder, textsIn } = sandbox();

test('a batch prints the items that changed, and another process undoes it', async () => {
  await makeFolder('batch', ['fox, snow\r\n', 'owl', 'snow']);
  const before = textsIn('batch');
  const { rows } = await json(['edit', 'batch', '--rename', 'Fox=vixen', '--remove', 'snow']);
  expect(rows).toEqual([
    { file: '0.png', keywords: ['vixen'] },
    { file: '2.png', keywords: [] },
  ]);
  expect(textsIn('batch')).toEqual({ '0.txt': 'vixen\r\n', '1.txt': 'owl' });
  expect((await json(['undo', 'batch'])).rows).toEqual([{ file: '0.png' }, { file: '2.png' }]);
  expect(textsIn('batch')).toEqual(before);
});

test('a dry run shows people the selected captions before and after, and writes nothing', async () => {
  await makeFolder('dry', ['fox', 'owl']);
  const { stdout } = await run(['edit', 'dry', '--add', 'red', '--where', 'fox', '--dry-run']);
  expect(stdout).toBe('0.png\n  - fox\n  + fox, red\n');
  expect(textsIn('dry')).toEqual({ '0.txt': 'fox', '1.txt': 'owl' });
});

let folders = 0;
test.each([
  ['red hair, hat, blue_hair', ['--remove', '* hair'], 'hat'],
  ['a*, ab', ['--remove', 'a*'], 'ab'],
  ['?, 狐', ['--remove', '?'], '狐'],
  ['雪, 狐', ['--remove', '?'], '雪, 狐'],
  ['=_=, fox', ['--rename', '=_==-_-', '--add', '-o-'], '-_-, fox, -o-'],
  ['e, e=mc2', ['--rename', 'e\\=mc2=physics'], 'e, physics'],
  ['Red hat, fox', ['--replace', 'red (\\w+)', '--with', '$1', '--regex', '--ignore-case'], 'hat, fox'],
  ['long_hair, ^_^, fox, fox', ['--spaces', '--drop-repeats'], 'long hair, ^_^, fox'],
  ['owl, fox, zed', ['--front', 'zed', '--sort-after', '1'], 'zed, fox, owl'],
  ['owl, fox', ['--sort'], 'fox, owl'],
])('"%s" with %j becomes "%s"', async (before, flags, after) => {
  const name = `steps-${folders++}`;
  await makeFolder(name, [before]);
  expect((await run(['edit', name, ...flags])).status).toBe(0);
  expect(textsIn(name)).toEqual({ '0.txt': after });
});

test('a rename that can be read two ways is refused', async () => {
  await makeFolder('twofold', ['e, e=mc2']);
  expect(await run(['edit', 'twofold', '--rename', 'e=mc2=physics'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('\\='),
  });
});

test('an item that is refused gets a warning, and the rest are changed', async () => {
  await makeFolder('refused', [Buffer.from('café', 'latin1'), 'fox']);
  const { rows, stderr, status } = await json(['edit', 'refused', '--add', 'new']);
  expect(rows).toEqual([{ file: '1.png', keywords: ['fox', 'new'] }]);
  expect(stderr).toMatch(/^warning: 0\.txt: /);
  expect(status).toBe(1);
});

test('with no caption to follow, it says which kind it made, or takes the one named', async () => {
  await makeFolder('first', [null]);
  expect((await run(['edit', 'first', '--add', 'fox'])).stderr).toContain('--new-captions');
  expect(Object.keys(textsIn('first'))).toEqual(['0.txt']);
  await run(['undo', 'first']);
  const { stderr } = await run(['edit', 'first', '--add', 'fox', '--new-captions', 'full-xmp']);
  expect(stderr).toMatch(/Lightroom.*darktable/s);
  expect(Object.keys(textsIn('first'))).toEqual(['0.png.xmp']);
});

test('export writes the items that match, and overwrites only when forced', async () => {
  await makeFolder('exported', ['fox', 'owl']);
  const args = ['export', 'exported', '--format', 'HuggingFace', '--out', 'out.jsonl'];
  expect((await json([...args, '--where', 'owl'])).rows).toEqual([{ items: 1 }]);
  await run(args);
  expect(JSON.parse(readFileSync(join(root, 'out.jsonl'), 'utf8')).file_name).toMatch(/1\.png$/);
  expect((await json([...args, '--force'])).rows).toEqual([{ items: 2 }]);
});

test('the tag lists choose items by category, and change them', async () => {
  await makeFolder('listed', ['hires, mira, ann oak', 'hires, smile', 'category:birds, hires']);
  writeFileSync(join(root, 'listed', 'danbooru.csv'), DANBOORU_CSV);
  const flags = ['--canonical', '--imply', '--remove-category', '5', '--sort-by', 'category', '--dry-run'];
  const where = (query: string) => json(['edit', 'listed', ...flags, '--where', query]);
  expect((await where('hires category:Artist OR category:birds')).rows).toEqual([
    { file: '0.png', keywords: ['mira (tidewater)', 'tidewater', 'ann oak'] },
    { file: '2.png', keywords: ['category:birds'] },
  ]);
  expect(await where('NOT category:artsit')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('general, artist'),
  });
});
