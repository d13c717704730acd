import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { fileArgument } from '../../src/cli/selection';
import { sandbox } from './run-cli';

const { root } = sandbox();
const folder = join(root, 'photos');
const lake = join(folder, 'trips', 'lake.jpg');
mkdirSync(join(folder, 'trips'), { recursive: true });
for (const path of [
  lake,
  join(folder, '..dots.jpg'),
  join(folder, 'package.json'),
  join(root, 'outside.jpg'),
]) {
  writeFileSync(path, '');
}
symlinkSync(folder, join(root, 'link'), 'junction');

test.each([
  ['from the folder', 'trips/lake.jpg'],
  ['with a leading dot', './trips/lake.jpg'],
  ['with backslashes', '.\\trips\\lake.jpg'],
  ['from the current directory', relative('.', lake)],
  ['in full', lake],
  ['through a link to the folder', join(root, 'link', 'trips', 'lake.jpg')],
])('a file may be named %s', (_, typed) => {
  expect(fileArgument(folder, typed)).toBe('trips/lake.jpg');
});

test('a name that starts with two dots is inside the folder', () => {
  expect(fileArgument(folder, './..dots.jpg')).toBe('..dots.jpg');
});

test("the folder's file wins over one of that name in the current directory", () => {
  expect(fileArgument(folder, './package.json')).toBe('package.json');
});

test.each(['../outside.jpg', './missing.jpg'])('%s is no file of the folder, and stays as typed', (typed) => {
  expect(fileArgument(folder, typed)).toBe(typed);
});

test('the folder itself stands for everything in it', () => {
  expect(fileArgument(folder, folder)).toBe('.');
});
