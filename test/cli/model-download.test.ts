import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { mockHub } from '../fixtures/hub';
import { makeCollection } from '../fixtures/pictures';
import { tinyWeights } from '../fixtures/tiny-model';
import { sandbox } from './run-cli';

const { root, run, json } = sandbox();
const refusingHub = () => mockHub((_, response) => response.writeHead(503).end());

beforeAll(async () => {
  await makeCollection(join(root, 'photos'));
  mkdirSync(join(root, 'tiny'));
  writeFileSync(join(root, 'tiny/model.safetensors'), tinyWeights());
});

test('a failed download is one warning, and the offline features serve', async () => {
  await refusingHub();
  const { rows, stderr, status } = await json(['index', 'photos']);
  expect(stderr).toMatch(/^warning: using the offline features\. .*HTTP 503.*\n$/);
  expect(rows).toMatchObject([{ items: 33, features: 'offline' }]);
  expect(status).toBe(0);
});

test('what needs no model asks for none', async () => {
  const hub = await refusingHub();
  for (const command of ['captions', 'terms', 'undo']) await run([command, 'photos']);
  await run(['index', 'photos', '--preset', 'offline']);
  await run(['index', 'no-such-folder']);
  expect(hub.requests).toEqual([]);
});

test('the writing model is fetched for a sentence, and not for the index', async () => {
  const hub = await refusingHub();
  const asked = () => hub.requests.some(({ url }) => url.includes('SmolVLM'));
  await run(['index', 'photos']);
  await run(['describe', 'photos', 'sun-9.png', '--preset', 'quick']);
  const local = await run(['describe', 'photos', 'sun-9.png', '--model', 'tiny']);
  expect(local.stderr).toMatch(/The writing model is not in .*tiny/);
  expect(asked()).toBe(false);
  const { stderr } = await run(['describe', 'photos', 'sun-9.png']);
  expect(stderr).toMatch(/The writing model could not be downloaded: .*HTTP 503/);
  expect(asked()).toBe(true);
});

test('--model takes the model from a folder', async () => {
  const hub = await refusingHub();
  const { rows, stderr } = await json(['index', 'photos', '--model', 'tiny']);
  expect({ rows, stderr }).toMatchObject({ rows: [{ features: 'model', problems: [] }], stderr: '' });
  expect(hub.requests).toEqual([]);
});

test.each([
  ['--model', 'nowhere'],
  ['--model', 'photos'],
  ['--learn-from', 'nowhere'],
])('%s %s is an error that names it', async (option, folder) => {
  const { stdout, stderr, status } = await run(['suggest', 'photos', option, folder]);
  expect(stderr).toMatch(new RegExp(`^error: .*${folder}.*\n$`));
  expect({ stdout, status }).toEqual({ stdout: '', status: 1 });
});
