import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeCollection } from '../fixtures/pictures';
import { sandbox } from './run-cli';

const { root, run, json, makeFolder } = sandbox();

test('next lists uncaptioned pictures, each at the head of its group', async () => {
  await makeCollection(join(root, 'photos'));
  const { rows, status } = await json(['next', 'photos', '--top', '4', '--preset', 'offline']);
  expect(status).toBe(0);
  expect(rows).toHaveLength(4);
  for (const { file, group } of rows) {
    expect(file).toMatch(/-(9|10|11)\.png$/);
    expect(group[0]).toBe(file);
  }
});

test('next says so when every picture has a caption', async () => {
  await makeFolder('done', ['sun']);
  expect(await run(['next', 'done', '--preset', 'offline'])).toEqual({
    stdout: '',
    stderr: 'Every readable picture has a caption.\n',
    status: 0,
  });
});
