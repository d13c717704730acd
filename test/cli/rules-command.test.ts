import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { makeCollection } from '../fixtures/pictures';
import { sandbox } from './run-cli';

const { root, run, json } = sandbox();

beforeAll(async () => {
  await makeCollection(join(root, 'photos'));
  for (const folder of ['new', 'old', 'sets/a']) mkdirSync(join(root, folder), { recursive: true });
  writeFileSync(join(root, 'new', 'broken.png'), 'not a picture');
});

test('a folder has no rules at first, and showing them looks at no picture', async () => {
  expect(await run(['rules', 'new'])).toEqual({
    stdout: '',
    stderr: 'No rules are stored for this folder.\n',
    status: 0,
  });
});

test('rules are stored, and a change leaves the rest alone', async () => {
  await run([
    'rules',
    'sets/a',
    '--add-never',
    '* hair',
    '--add-never',
    'solo',
    '--add-source',
    'old',
    '--separate',
  ]);
  const learnFrom = [join(realpathSync(root), 'old')];
  expect((await json(['rules', 'sets/a', '--remove-never', 'solo'])).rows).toEqual([
    { directory: '.', never: ['* hair'], separate: true, learnFrom },
  ]);
  expect((await json(['rules', 'sets/a', '--no-separate', '--remove-source', 'old'])).rows).toEqual([
    { directory: '.', never: ['* hair'], separate: false, learnFrom: [] },
  ]);
  expect((await json(['rules', 'sets'])).rows).toMatchObject([{ directory: 'a', never: ['* hair'] }]);
});

test('a stored pattern keeps its terms out of later suggestions', async () => {
  await run(['rules', 'photos', '--add-never', 'circ*']);
  const { rows } = await json(['suggest', 'photos', 'sun-9.png', '--preset', 'offline']);
  const terms = rows[0].keywords.map(({ term }) => term);
  expect(terms).toContain('sun');
  expect(terms).not.toContain('circle');
});

test.each([
  ['a source that is no folder', ['--add-source', 'nowhere'], 'nowhere'],
  ['an empty pattern', ['--add-never', ' '], 'empty'],
  ['removing what is not there', ['--remove-never', 'moon'], 'moon'],
  ['an option that lasts one run', ['--never', 'moon'], '--add-never'],
])('%s is refused', async (_, args, named) => {
  const { status, stdout, stderr } = await run(['rules', 'new', ...args]);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(/^error: .+\n$/);
  expect(stderr).toContain(named);
});
