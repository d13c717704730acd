import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { Gpu } from '../../src/engine/gpu/gpu';
import { findModel } from '../../src/engine/model';
import { Session } from '../../src/engine/session';
import { dot } from '../../src/math/index';
import { InferenceService } from '../../src/models/inference';
import { BLACK_PICTURE } from '../../src/models/network/patches';
import { entryOf } from '../../src/models/registry';
import { sandbox } from '../cli/run-cli';
import { emptyCaches } from '../fixtures/hub';
import { drawPicture } from '../fixtures/pictures';
import { writeTinyModels } from '../fixtures/seeded-meanings';
import { tinySmolvlmFiles } from '../fixtures/tiny-smolvlm';
import { workspace } from '../fixtures/workspace';
import { children, survivors, until } from './victims';

const PICTURES = {};
for (const seed of [1, 2, 3])
  for (const kind of ['sun', 'sea']) PICTURES[`${kind}-${seed}.png`] = await drawPicture(kind, seed);
const COUNT = Object.keys(PICTURES).length;
const { run } = sandbox();

afterEach(() => vi.useRealTimers());

function withCard(fault?: string, after = 0) {
  emptyCaches();
  const space = workspace({ ...PICTURES, 'sun-1.txt': 'red' });
  const [modelFolder, log] = ['weights', 'log'].map((name) => join(space.root, name));
  writeTinyModels(modelFolder);
  writeFileSync(log, '');
  vi.stubEnv('NODE_OPTIONS', `--require ${JSON.stringify(resolve('test/fixtures/stand-in-gpu.cjs'))}`);
  vi.stubEnv('STAND_IN_GPU', JSON.stringify({ fault, after, log }));
  const count = (event) => readFileSync(log, 'utf8').split(event).length - 1;
  return { ...space, count, options: { preset: 'quick', modelFolder, gpu: true } };
}

/** The picture model's vector for one picture, with a card of its own. */
async function embedWith({ options }, gpuOptions = {}, inferenceOptions = {}) {
  const { model } = await findModel('dinov2-small', options);
  const [gpu, inference] = [new Gpu(gpuOptions), new InferenceService()];
  onTestFinished(() => gpu.close());
  const onProcessor = await inference.infer(model, BLACK_PICTURE);
  inference.gpu = gpu.runnerFor(1);
  const embed = () => inference.infer(model, BLACK_PICTURE, inferenceOptions);
  return { gpu, model, embed, onProcessor, first: await embed() };
}

test('a faster card runs both models in one process, and the index is shared with the processor', async () => {
  const { folder, store, root, options, count } = withCard();
  const [card, processor, later] = [
    { store, gpu: true },
    { store: join(root, 'other'), gpu: false },
    { store, gpu: false },
  ].map((own) => async () => {
    const session = new Session({ folder, ...options, preset: 'default', ...own }, {});
    await session.settled();
    const seen = { status: session.status, meaning: session.meanings.ofItem('sea-2.png') };
    await session.close();
    return seen;
  });
  const [onCard, onProcessor] = [await card(), await processor()];
  expect(onCard.status.gpu).toEqual({
    models: expect.arrayContaining(['picture model', 'word model for pictures']),
    messages: [],
  });
  expect(onProcessor.status.gpu).toBeUndefined();
  expect(count('start')).toBe(1);
  expect(count('run')).toBeGreaterThan(2 * COUNT);
  expect(dot(onCard.meaning, onProcessor.meaning)).toBeGreaterThan(0.99);
  expect((await later()).status).toMatchObject({ total: 0, meanings: { known: COUNT, total: 0 } });
}, 180_000);

test.each([
  ['no adapter', 'finds no card'],
  ['load', 'Out of device memory.'],
  ['NaN', 'not numbers'],
  ['blank', 'blank'],
  ['drift', 'have changed'],
  ['crash', 'its process stopped'],
])('after the fault "%s" the processor takes over, and no file is lost or blamed', async (fault, cause) => {
  const { open, options, count } = withCard(fault, 2);
  const messages = new Set();
  const engine = open(options, { status: ({ gpu }) => gpu?.failed && messages.add(gpu.messages[0]) });
  const status = await engine.settled();
  expect(status).toMatchObject({ features: 'model', done: COUNT, gpu: { models: [], failed: true } });
  await until(() => expect([...messages]).toEqual([expect.stringContaining(cause)]));
  expect(await engine.problems()).toEqual([]);
  expect((await engine.items()).filter(({ indexed }) => indexed)).toHaveLength(COUNT);
  expect(count('start')).toBe(1);
});

test.each([
  ['slow', /picture model, since the graphics card is slower \(\S+ runs a second, against \S+\)/],
  ['wrong', /gives other results/],
])('a %s card is refused, and is tried again only a day later', async (fault, message) => {
  const card = withCard(fault);
  for (const _ of [1, 2]) {
    const { gpu, first, onProcessor } = await embedWith(card);
    expect(gpu.status).toEqual({ models: [], messages: [expect.stringMatching(message)] });
    expect(first).toEqual(onProcessor);
  }
  expect([card.count('start'), card.count('run')]).toEqual([1, 0]);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 25 * 3600_000 });
  await embedWith(card);
  expect(card.count('start')).toBe(2);
});

test.each(['hang', 'hang in trial'])(
  'a card that does not answer is given up and ended (%s)',
  async (fault) => {
    const card = withCard(fault);
    const processes = children('gpu');
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const embedding = embedWith(card);
    while (card.count(fault === 'hang' ? 'run' : 'start') === 0) await delay(25);
    vi.advanceTimersByTime(60_000);
    vi.useRealTimers();
    const { gpu, first, onProcessor } = await embedding;
    expect(gpu.status.messages[0]).toContain('no answer for 60 s');
    expect(first).toEqual(onProcessor);
    await until(() => expect(survivors([processes[0].pid])).toEqual([]));
    if (fault !== 'hang') expect((await embedWith(card)).gpu.status.messages[0]).toContain('did not finish');
  },
);

test.each(['drift', 'stale'])(
  'no result is used from a card that has silently gone wrong (%s)',
  async (fault) => {
    const { gpu, embed, onProcessor } = await embedWith(withCard(fault, 2));
    expect(gpu.status.models).toEqual(['picture model']);
    expect(await embed()).toEqual(onProcessor);
    expect(gpu.status).toMatchObject({ failed: true, messages: [expect.stringContaining('have changed')] });
  },
);

test('runs that are under way together share one check', async () => {
  const card = withCard();
  const { gpu, model } = await embedWith(card);
  const runtime = new InferenceService().runtimeFor(model, undefined, gpu.runnerFor(1));
  const patches = await entryOf(model.id).preprocess(BLACK_PICTURE);
  const before = card.count('run');
  await Promise.all([1, 2, 3].map(() => entryOf(model.id).run([patches], runtime)));
  expect(card.count('run') - before).toBe(4);
});

test('beside an editor the processor works during the trial, and the card after it', async () => {
  const card = withCard();
  const { gpu, first, onProcessor, embed } = await embedWith(card, { background: true });
  expect(first).toEqual(onProcessor);
  await until(() => expect(gpu.status.models).toEqual(['picture model']));
  await embed();
  // The second is the check.
  expect(card.count('run')).toBe(2);
});

test('what the user is waiting for starts no trial', async () => {
  const card = withCard();
  const processes = children('gpu');
  await embedWith(card, {}, { urgent: true });
  expect(processes).toHaveLength(0);
});

test("the card looks at the writing model's picture, and the processor writes", async () => {
  const { folder, store, options, count } = withCard();
  const modelFolder = workspace(tinySmolvlmFiles()).folder;
  const session = new Session({ folder, store, ...options, modelFolder, preset: 'default' }, {});
  onTestFinished(() => session.close());
  await session.settled();
  const [logs] = await (await session.writer.forItem('sun-1.png')).next('Say.', [[]]);
  expect(logs.reduce((sum, log) => sum + Math.exp(log), 0)).toBeCloseTo(1, 3);
  expect(session.status.gpu).toEqual({ models: ['writing model'], messages: [] });
  expect(count('run')).toBe(2);
});

test('a command warns once and succeeds', async () => {
  const { folder, options } = withCard('no adapter');
  const { stderr, status } = await run(['index', folder, '--model', options.modelFolder, '--gpu']);
  expect(stderr).toMatch(/^warning: The graphics card cannot be used, so the processor .*finds no card.*\n$/);
  expect(status).toBe(0);
});
