import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from './run-cli';

const { root, run, makeFolder, textsIn } = sandbox();

test('an undo that is partly refused does the rest, and exits with 1', async () => {
  await makeFolder('undone', ['fox', 'owl']);
  expect((await run(['edit', 'undone', '--add', 'snow'])).status).toBe(0);
  writeFileSync(join(root, 'undone/0.txt'), 'wolf');
  expect((await run(['undo', 'undone'])).status).toBe(1);
  expect(textsIn('undone')).toEqual({ '0.txt': 'wolf', '1.txt': 'owl' });
  expect((await run(['undo', 'undone'])).status).toBe(1);
});

test('an export that is partly refused does the rest, and exits with 1', async () => {
  await makeFolder('from', ['fox', 'owl']);
  await makeFolder('to', ['mine', null]);
  const { status, stderr } = await run(['export', 'from', '--format', 'txt', '--out', 'to', '--force']);
  expect([status, textsIn('to')]).toEqual([1, { '0.txt': 'mine', '1.txt': 'owl\n' }]);
  expect(stderr).toMatch(/^warning: .*0\.txt: Captions are read from this file/);
});

test('a dry run asks for no write, so it only warns', async () => {
  await makeFolder('dry', [Buffer.from('caf\xe9', 'latin1'), 'owl']);
  const { status, stderr } = await run(['edit', 'dry', '--add', 'snow', '--dry-run']);
  expect([status, stderr]).toEqual([0, expect.stringContaining('warning: 0.txt')]);
});
