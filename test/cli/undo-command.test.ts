import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from './run-cli';

const { root, run, json, makeFolder, textsIn } = sandbox();

test('undo and redo name the action, and a dry run changes nothing', async () => {
  await makeFolder('steps', ['fox', 'owl']);
  await run(['edit', 'steps', '--add', 'snow', '--reviewed']);
  const edited = textsIn('steps');
  const rows = [{ file: '0.png' }, { file: '1.png' }];
  const saying = (words: string) => ({ rows, status: 0, stderr: `${words}: Add “snow” to 2 captions.\n` });
  expect(await json(['undo', 'steps', '--dry-run'])).toMatchObject(saying('Would undo'));
  expect(textsIn('steps')).toEqual(edited);
  expect(await json(['undo', 'steps'])).toMatchObject(saying('Undid'));
  expect(await json(['redo', 'steps'])).toMatchObject(saying('Redid'));
  expect(textsIn('steps')).toEqual(edited);
});

test('a changed file stops undo, which offers the old text, and loses nothing by skip or force', async () => {
  await makeFolder('stuck', ['fox']);
  await run(['edit', 'stuck', '--add', 'snow']);
  writeFileSync(join(root, 'stuck/0.txt'), 'wolf');
  const { status, stderr } = await run(['undo', 'stuck']);
  expect(status).toBe(1);
  expect(stderr).toMatch(/old text of 0\.txt: fox\n.*--force.*--skip/);
  const [, batch] = /--batch (\S+)/.exec((await run(['undo', 'stuck', '--skip'])).stderr);
  expect((await run(['undo', 'stuck'])).stderr).toContain('nothing to undo');
  expect((await run(['undo', 'stuck', '--batch', batch, '--force'])).status).toBe(0);
  expect(textsIn('stuck')).toEqual({ '0.txt': 'fox' });
  await run(['redo', 'stuck']);
  expect(textsIn('stuck')).toEqual({ '0.txt': 'wolf' });
});
