import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { openEngine } from '../../src/engine/index';
import { FAMILIES, makeCollection } from '../fixtures/pictures';
import { sandbox } from './run-cli';

const { root, store, run, json } = sandbox();
const folder = join(root, 'photos');
const termsOf = (list) => list.map(({ term }) => term);

beforeAll(async () => {
  await makeCollection(folder);
  writeFileSync(join(folder, 'broken.png'), 'not a picture');
});

test('index sums the folder up, names a broken picture, succeeds and leaves nothing behind', async () => {
  const before = readdirSync(folder);
  const { rows, status, stderr } = await json(['index', 'photos', '--preset', 'offline']);
  expect(rows).toMatchObject([
    {
      items: 34,
      captioned: 24,
      terms: 9,
      features: 'offline',
      problems: [{ file: 'broken.png', message: expect.any(String) }],
    },
  ]);
  expect(stderr).toMatch(/^warning: broken\.png: .+\n$/);
  expect(status).toBe(0);
  expect(readdirSync(folder)).toEqual(before);
});

test('the preset, and repeated include and exclude patterns, reach the engine', async () => {
  const patterns = ['--include', 'sun-*', '--include', 'sea-*', '--exclude', '*-1.png'];
  const { rows } = await json(['index', 'photos', '--preset', 'paper', ...patterns]);
  expect(rows).toEqual([{ items: 20, captioned: 14, terms: 6, features: 'paper', problems: [] }]);
});

test('captions lists every item, and looks at no picture', async () => {
  const { rows, stderr } = await json(['captions', 'photos']);
  expect(rows).toHaveLength(34);
  expect(rows).toContainEqual({
    file: 'sun-1.png',
    keywords: ['red', 'circle', 'sun'],
    sentences: [],
    unreviewed: false,
  });
  expect(rows).toContainEqual({ file: 'sun-9.png', keywords: [], sentences: [], unreviewed: false });
  expect(stderr).toBe('');
});

test("suggest gives each readable picture without keywords its own family's first", async () => {
  const { rows } = await json(['suggest', 'photos', '--top', '3']);
  expect(rows).toHaveLength(9);
  for (const { file, keywords } of rows) {
    const family = FAMILIES.find(({ name }) => file.startsWith(name));
    expect(termsOf(keywords).sort()).toEqual(family?.keywords.toSorted());
    for (const { confidence } of keywords) expect(confidence).toBeGreaterThan(0);
  }
});

test('suggest answers for the files named, in their order and by their names in the folder', async () => {
  const { rows } = await json(['suggest', 'photos', 'photos/sun-9.png', './sea-9.png']);
  expect(rows.map(({ file }) => file)).toEqual(['sun-9.png', 'sea-9.png']);
});

test('a caption file stands for its picture', async () => {
  const { rows } = await json(['captions', 'photos', 'photos/sun-1.txt']);
  expect(rows.map(({ file }) => file)).toEqual(['sun-1.png']);
});

test.each(['suggest', 'terms', 'captions'])('%s names the filter that left no pictures', async (command) => {
  const { stderr, status } = await run([command, 'photos', '--include', '*.gif', '--preset', 'offline']);
  expect({ stderr, status }).toEqual({
    stderr: 'There are no pictures, sounds, clips or documents in this folder with --include "*.gif".\n',
    status: 0,
  });
});

test('terms lists the whole vocabulary, or its top', async () => {
  const { rows } = await json(['terms', 'photos']);
  expect(rows).toHaveLength(9);
  expect(rows).toContainEqual({ term: 'tall grass', count: 8 });
  expect((await json(['terms', 'photos', '--top', '2'])).rows).toEqual(rows.slice(0, 2));
});

test('terms finds the terms that go with one', async () => {
  const { rows } = await json(['terms', 'photos', 'Tall_Grass', '--top', '2']);
  expect(rows).toMatchObject([{ term: 'tall grass', related: [{ score: expect.any(Number) }, {}] }]);
  expect(termsOf(rows[0].related).sort()).toEqual(['green', 'stripes']);
});

test('eval sets each metric beside its baseline', async () => {
  const { rows } = await json(['eval', 'photos']);
  expect(rows.map(({ metric }) => metric)).toEqual(['accuracy', 'f1@5', 'keys per keyword', 'keys saved']);
  const [accuracy, , keys, saved] = rows;
  expect(accuracy.ours).toBeGreaterThan(accuracy.baseline);
  expect(accuracy).toMatchObject({ weakest: expect.any(Array), curve: expect.any(Array) });
  expect(saved).toMatchObject({ ours: 1 - keys.ours / keys.baseline, baseline: 0, curve: null });
});

test('eval tells people the keys saved, and plots accuracy against captions', async () => {
  const { stdout } = await run(['eval', 'photos', '--preset', 'offline']);
  expect(stdout).toMatch(/Completion takes \d+% fewer keys/);
  expect(stdout).toMatch(/^ +\d+ +\d\.\d{3} {2}[#|.]{40}$/m);
});

test('index tells people which features served, and why', async () => {
  const { stdout } = await run(['index', 'photos', '--preset', 'offline']);
  expect(stdout).toContain('The offline features describe the pictures, as the preset asks.');
});

test('undo takes back a batch that was made elsewhere, once', async () => {
  const engine = openEngine({ folder, store });
  await engine.settled();
  await engine.edit({ edits: [{ files: ['sun-9.png'], add: ['sun'] }] });
  await engine.close();

  expect((await json(['undo', 'photos'])).rows).toEqual([{ file: 'sun-9.png' }]);
  expect(existsSync(join(folder, 'sun-9.txt'))).toBe(false);
  expect(await json(['undo', 'photos'])).toMatchObject({
    rows: [],
    status: 0,
    stderr: expect.stringContaining('nothing to undo'),
  });
});

test.each([
  ['a missing folder', ['index', 'nowhere'], 'nowhere'],
  ['a missing folder, for captions', ['captions', 'nowhere'], 'nowhere'],
  ['a missing folder, with a file', ['suggest', 'nowhere', 'a.png'], 'nowhere'],
  ['an empty folder name', ['index', ''], 'folder'],
  ['a file in place of the folder', ['index', 'photos/sun-1.png'], '"photos" "sun-1.png"'],
  [
    'a file in place of the store',
    ['index', 'photos', '--store', 'photos/sun-1.png'],
    '--store needs a folder',
  ],
  ['a mistyped term', ['terms', 'photos', 'sun', 'cricle', '--preset', 'offline'], 'Did you mean "circle"?'],
  ['an edit that asks for nothing', ['edit', 'photos'], '--add'],
  ['an edit of an empty file name', ['edit', 'photos', '', '--add', 'x'], 'empty'],
  ['an edit with an empty query', ['edit', 'photos', '--where', '', '--add', 'x'], '--where'],
  ['a rename without a new name', ['edit', 'photos', '--rename', 'sun='], 'OLD=NEW'],
  ['a replacement without --with', ['edit', 'photos', '--replace', 'sun'], '--with'],
  ['a confidence above 1', ['suggest', 'photos', '--write', '--min-confidence', '70'], '0 to 1'],
  ['an unknown format', ['export', 'photos', '--format', 'pdf', '--out', 'x'], 'jsonl'],
  ['an unknown file', ['suggest', 'photos', 'sun-9.png', 'moon.png'], 'moon.png'],
  ['an unknown term', ['terms', 'photos', 'sun', 'moon', '--preset', 'offline'], 'moon'],
  ['a top of zero', ['suggest', 'photos', '--top', '0'], '--top'],
  ['a top that is no whole number', ['terms', 'photos', '--top', '2.5'], '--top'],
  ['an unknown preset', ['index', 'photos', '--preset', 'best'], 'offline'],
  ['an unknown encoding', ['captions', 'photos', '--encoding', 'runes'], 'runes'],
  ['a mistyped command', ['sugest', 'photos'], 'suggest'],
])('%s fails with one line and no output', async (_, args, named) => {
  const { status, stdout, stderr } = await run(args);
  expect(stderr).toMatch(/^error: .+\n$/);
  expect(stderr).toContain(named);
  expect(stdout).toBe('');
  expect(status).toBe(1);
});
