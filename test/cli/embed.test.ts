import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { openEngine } from '../../src/engine/index';
import { until } from '../faults/victims';
import { emptyCaches } from '../fixtures/hub';
import { makeCollection } from '../fixtures/pictures';
import { writeTinyModels } from '../fixtures/seeded-meanings';
import { sandbox } from './run-cli';

const { root, run, json, startGroup } = sandbox();
const at = (path: string) => join(root, path);
const [PICTURES, SHARDS] = [33, [0, 1, 2]];
const embedding = (shard: string, out: string, folder = 'photos') =>
  `embed ${folder} --shard ${shard} --out ${out} --model tiny --cores 1`.split(' ');
let written: Awaited<ReturnType<typeof json>>[];

beforeAll(async () => {
  await makeCollection(at('photos'));
  writeFileSync(at('photos/broken.jpg'), 'no picture');
  writeTinyModels(at('tiny'), 768);
  written = await Promise.all(SHARDS.map((shard) => json(embedding(`${shard}/3`, 'shards'))));
}, 180_000);

let stores = 0;
const optionsFor = (folder: string, vectors?: string) => ({
  folder: at(folder),
  store: at(`store-${stores++}`),
  modelFolder: at('tiny'),
  vectors: vectors && at(vectors),
});

async function answersOf(options) {
  const engine = openEngine(options);
  onTestFinished(engine.close);
  await engine.settled();
  return {
    suggested: await engine.suggest('sea-9.png'),
    byText: await engine.search({ text: 'a red sun' }, { top: 10 }),
    byExample: await engine.search({ like: ['sun-1.png'] }, { top: 10 }),
  };
}

/** Copies the shards, lets `spoil` at them, and gives what `index` says. */
async function refusalOf(name: string, spoil: (second: string) => unknown) {
  cpSync(at('shards'), at(name), { recursive: true });
  await spoil(at(`${name}/shard-1-of-3.vectors`));
  const { stderr, status } = await run(['index', 'photos', '--vectors', name, '--model', 'tiny']);
  expect(status).toBe(1);
  return stderr;
}

test('tasks that start together share out the pictures, and a bad one is a warning', () => {
  expect(written.map(({ status }) => status)).toEqual([0, 0, 0]);
  const rows = written.flatMap(({ rows }) => rows);
  expect(rows.reduce((sum, { items }) => sum + items, 0)).toBe(PICTURES);
  expect(rows.flatMap(({ problems }) => problems)).toMatchObject([{ file: 'broken.jpg' }]);
  expect(written.map(({ stderr }) => stderr).join('')).toMatch(/^warning: broken\.jpg: .*\n$/);
  expect(readdirSync(at('shards'))).toEqual(SHARDS.map((shard) => `shard-${shard}-of-3.vectors`));
});

test('shards leave neither model a picture to look at', async () => {
  const engine = openEngine(optionsFor('photos', 'shards'));
  onTestFinished(engine.close);
  await engine.pause();
  expect(await engine.settled()).toMatchObject({ features: 'model', meanings: { total: 0 } });
  expect((await engine.items()).filter(({ indexed }) => indexed)).toHaveLength(PICTURES);
});

test('a copy of the folder gets from shards the answers of indexing on one machine', async () => {
  cpSync(at('photos'), at('elsewhere/photos'), { recursive: true });
  const plain = await answersOf(optionsFor('photos'));
  for (const answer of Object.values(plain)) expect(answer.length).toBeGreaterThan(0);
  expect(await answersOf(optionsFor('elsewhere/photos', 'shards'))).toEqual(plain);
}, 180_000);

test('once they are indexed, the shards may be deleted', async () => {
  cpSync(at('shards'), at('spent'), { recursive: true });
  const first = await json(['index', 'photos', '--vectors', 'spent', '--model', 'tiny']);
  expect(first).toMatchObject({ status: 0, rows: [{ features: 'model', items: PICTURES + 1 }] });
  rmSync(at('spent'), { recursive: true });
  expect(await json(['index', 'photos', '--model', 'tiny'])).toEqual(first);
}, 180_000);

test('a killed task leaves no shard, and is run again alone', async () => {
  const stderr = await refusalOf('killed', async (second) => {
    rmSync(second);
    const task = startGroup(...embedding('1/3', 'killed'));
    const ended = once(task, 'close');
    await until(() => readdirSync(at('killed')).length === SHARDS.length);
    process.kill(-task.pid, 'SIGKILL');
    await ended;
    // On a busy machine the task may have been quicker than the signal.
    rmSync(second, { force: true });
  });
  expect(stderr).toMatch(/is missing shard 1 of 3\. .* --shard 1\/3\.\n$/);
  expect(await run(embedding('1/3', 'killed'))).toMatchObject({ status: 0 });
  expect(readdirSync(at('killed'))).toEqual(readdirSync(at('shards')));
}, 180_000);

test.each([
  ['cut', (bytes: Buffer) => bytes.subarray(0, -100)],
  ['overwritten', (bytes: Buffer) => bytes.fill(7, bytes.length - 200, bytes.length - 100)],
])('a shard that is %s is named', async (name, spoil) => {
  const stderr = await refusalOf(name, (second) => writeFileSync(second, spoil(readFileSync(second))));
  expect(stderr).toMatch(/^error: .*shard-1-of-3\.vectors is cut short or damaged\..*\n$/);
});

test.each([
  ['preset', [...embedding('1/3', 'preset'), '--preset', 'quick'], 'shard 1 of 3 came from the quick preset'],
  ['split', embedding('1/40', 'split'), 'mixes shards of 3 and of 40'],
  ['folder', embedding('1/3', 'folder', '.'), 'shard 1 of 3 came from another folder'],
])('a shard of another %s is refused', async (name, args, message) => {
  expect(await refusalOf(name, () => run([...args, '--exclude', 'elsewhere/**']))).toContain(message);
});

test('without the models, no shard is written and none is taken', async () => {
  emptyCaches();
  expect(await run(['embed', 'photos', '--shard', '0/1', '--out', 'none'])).toMatchObject({ status: 1 });
  expect(existsSync(at('none'))).toBe(false);
  const { stderr } = await run(['index', 'photos', '--vectors', 'shards']);
  expect(stderr).toContain('The picture model could not be downloaded');
  const engine = openEngine({ ...optionsFor('photos', 'shards'), modelFolder: undefined });
  await expect(engine.settled().finally(engine.close)).rejects.toThrow('without the picture model');
});

test.each([
  ['3/3', 'they count from 0 to 2'],
  ['0/0', 'from 1 to 100,000'],
  ['/3', 'Give I/N'],
])('the shard %s is refused', async (shard, message) => {
  expect(await run(embedding(shard, 'none'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});

test('a task uses the graphics card, and finishes on the processor when that fails', async () => {
  mkdirSync(at('card'));
  const log = at('card/log');
  vi.stubEnv('NODE_OPTIONS', `--require ${JSON.stringify(resolve('test/fixtures/stand-in-gpu.cjs'))}`);
  vi.stubEnv('STAND_IN_GPU', JSON.stringify({ fault: 'crash', after: 4, log }));
  onTestFinished(() => void vi.unstubAllEnvs());
  const { rows, stderr } = await json([...embedding('0/3', 'card'), '--gpu']);
  expect(rows).toMatchObject([{ items: written[0].rows[0].items, gpu: { failed: true } }]);
  expect(stderr).toContain('warning: The graphics card cannot be used');
  expect(readFileSync(log, 'utf8').split('run').length).toBeGreaterThan(4);
}, 180_000);
