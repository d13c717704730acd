import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { openEngine } from '../../src/engine/index';
import { mockHub } from '../fixtures/hub';
import { makeCollection } from '../fixtures/pictures';
import { writeTinyModels } from '../fixtures/seeded-meanings';
import { sandbox } from './run-cli';

const { root, store, run, json } = sandbox();
const [folder, modelFolder] = [join(root, 'photos'), join(root, 'tiny')];

beforeAll(async () => {
  await makeCollection(folder);
  writeTinyModels(modelFolder, 768);
});

/** How many of the pictures' meanings are not in the cache. */
async function uncached() {
  const engine = openEngine({ folder, store, modelFolder });
  await engine.pause();
  const { meanings } = await engine.settled().finally(engine.close);
  return meanings.total;
}

test('each command computes only the meanings that it needs, and one item gets the same answer', async () => {
  const command = (...args) => json([args[0], 'photos', ...args.slice(1), '--model', 'tiny']);
  await command('audit', '--kind', 'duplicate');
  expect(await uncached()).toBe(33);
  await command('audit');
  expect(await uncached()).toBe(9);
  const first = await command('suggest', 'sea-9.png');
  expect(first).toMatchObject({ stderr: '', rows: [{ file: 'sea-9.png' }] });
  expect(await uncached()).toBe(8);
  expect((await command('index')).rows).toMatchObject([{ features: 'model' }]);
  expect(await uncached()).toBe(0);
  expect((await command('suggest', 'sea-9.png')).rows).toEqual(first.rows);
  expect((await command('suggest')).rows).toContainEqual(first.rows[0]);
}, 180_000);

test('a word model that cannot be used is one warning', async () => {
  writeTinyModels(join(root, 'bad'));
  writeFileSync(join(root, 'bad/siglip2-base-patch16-224/model.safetensors'), 'no weights');
  const { stderr, rows, status } = await json(['index', 'photos', '--model', 'bad']);
  expect(stderr).toMatch(/^warning: going on without the word model\. .*model\.safetensors.*\n$/);
  expect({ rows, status }).toMatchObject({ rows: [{ features: 'model' }], status: 0 });
});

test('a folder with no pictures downloads nothing', async () => {
  const hub = await mockHub((_, response) => response.writeHead(503).end());
  mkdirSync(join(root, 'posts'));
  writeFileSync(join(root, 'posts/a.md'), '---\ntags: [sea]\n---\nWaves.\n');
  expect(await run(['index', 'posts'])).toMatchObject({ stderr: '', status: 0 });
  expect(hub.requests).toEqual([]);
});
