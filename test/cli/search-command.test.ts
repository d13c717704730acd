import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { drawPicture, makeCollection } from '../fixtures/pictures';
import { sandbox } from './run-cli';

const { root, run, json } = sandbox();
const search = (...options) => json(['search', 'photos', '--preset', 'offline', ...options]);

test('search takes examples from inside and outside the folder, and never lists the files named', async () => {
  await makeCollection(join(root, 'photos'));
  writeFileSync(join(root, 'outside.png'), await drawPicture('sea', 70));
  const { rows } = await search(
    '--like',
    'sea-1.png',
    '--like',
    'outside.png',
    '--unlike',
    'sun-1.png',
    '--top',
    '50',
  );
  const files = rows.map(({ file }) => file);
  expect(files).toHaveLength(31);
  expect(files.slice(0, 10).filter((file) => file.startsWith('sea-'))).toHaveLength(10);
  expect(rows.map(({ score }) => score)).toEqual(rows.map(({ score }) => score).sort((a, b) => b - a));
});

test('search needs something to start from', async () => {
  expect(await run(['search', 'photos'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--like'),
  });
});

test('search takes plain words, and with no model says what would find more', async () => {
  await makeCollection(join(root, 'photos'));
  writeFileSync(join(root, 'photos/sun-9.txt'), 'Two dogs play in the snow.\n');
  const { rows, stderr } = await search('--text', 'a dog in snow');
  expect(rows).toEqual([{ file: 'sun-9.png', score: expect.any(Number) }]);
  expect(stderr).toContain('The preset “default” also finds pictures by what they show.');
  expect(await search('--term', 'heron')).toMatchObject({
    status: 0,
    rows: [],
    stderr: expect.stringMatching(/No caption has the term "heron".*by what they show/s),
  });
});

test.each([
  [' ', 'no words to search for'],
  ['dog '.repeat(500), 'limit of 1,000 characters'],
])('search refuses an empty or very long text before it opens the folder', async (text, message) => {
  expect(await run(['search', 'photos', '--text', text])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});
