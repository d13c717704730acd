import { existsSync, mkdirSync, readdirSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { fetchModel, findModel } from '../../src/engine/model';
import { downloadPath } from '../../src/models/cache';
import { MODELS } from '../../src/models/registry';
import { emptyCaches, mockHub } from '../fixtures/hub';
import { tinyTensors, tinyWeights } from '../fixtures/tiny-model';
import { RELEASE, WEIGHTS } from '../fixtures/tiny-release';
import { indexedCollection, termsIn, workspace } from '../fixtures/workspace';

const ID = 'dinov2-small';
MODELS[ID] = RELEASE;
const [FILE] = RELEASE.files;
const pathOf = ({ model }) => model.files.encoder.path;

const whole = (_, response) => response.end(WEIGHTS);
const unavailable = (part) => ({ state: 'unavailable', message: expect.stringContaining(part) });

function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

function weightsWithBias(value) {
  const tensors = tinyTensors();
  tensors['layernorm.bias'].values[0] = value;
  return tinyWeights(tensors);
}

test('the model is absent until it is fetched, and is then neither downloaded nor prepared again', async () => {
  const hub = await mockHub(whole);
  expect(await findModel(ID)).toEqual({ state: 'absent' });
  expect(hub.requests).toEqual([]);
  const model = await fetchModel(ID);
  expect(model.state).toBe('ready');
  const { mtimeMs } = statSync(pathOf(model));
  expect(await fetchModel(ID)).toEqual(model);
  expect(hub.requests).toHaveLength(1);
  expect(statSync(pathOf(model)).mtimeMs).toBe(mtimeMs);
});

test("weights in Hugging Face's own cache need no download", async () => {
  const { hubHome } = emptyCaches();
  put(join(hubHome, 'hub/models--tests--tiny/blobs', FILE.sha256), WEIGHTS);
  expect(await findModel(ID)).toMatchObject({ state: 'ready' });
});

test('weights that version 0.2.0 downloaded are not fetched again', async () => {
  const hub = await mockHub(whole);
  put(join(hub.models, `${FILE.sha256}.safetensors`), WEIGHTS);
  expect(await fetchModel(ID)).toMatchObject({ model: { cacheKey: `model 3 ${FILE.sha256.slice(0, 16)}` } });
  expect(hub.requests).toEqual([]);
});

test('damaged weights are downloaded again, and a cut-off model is prepared again', async () => {
  const hub = await mockHub(whole);
  put(downloadPath(FILE), Buffer.alloc(WEIGHTS.length));
  const model = await fetchModel(ID);
  const { size } = statSync(pathOf(model));
  truncateSync(pathOf(model), 100);
  expect(await findModel(ID)).toEqual(model);
  expect(statSync(pathOf(model)).size).toBe(size);
  expect(hub.requests).toHaveLength(1);
});

test('HF_HUB_OFFLINE forbids the download', async () => {
  const hub = await mockHub(whole);
  vi.stubEnv('HF_HUB_OFFLINE', 'True');
  expect(await fetchModel(ID)).toEqual(unavailable('HF_HUB_OFFLINE'));
  expect(hub.requests).toEqual([]);
});

test('a cancelled download leaves the model absent, and keeps what has arrived', async () => {
  const { models } = await mockHub((_, response) => response.write(WEIGHTS.subarray(0, 1000)));
  const cancel = new AbortController();
  const model = await fetchModel(ID, { signal: cancel.signal, progress: () => cancel.abort() });
  expect(model).toEqual({ state: 'absent' });
  expect(readdirSync(models)).toEqual([`${FILE.sha256}.safetensors.partial`]);
});

test('a cache that cannot be made is named', async () => {
  await mockHub(whole);
  vi.stubEnv('CAPTIONWALK_MODELS', workspace({ file: '' }).at('file/models'));
  expect(await fetchModel(ID)).toEqual(unavailable('CAPTIONWALK_MODELS'));
});

test("a named folder's model has a cache key that follows its weights, wherever they are", async () => {
  const { folder, at, write } = workspace({
    'model.safetensors': WEIGHTS,
    'copy/dinov2-small/model.safetensors': WEIGHTS,
  });
  const first = await findModel(ID, { modelFolder: folder });
  expect(existsSync(pathOf(first))).toBe(true);
  const copy = await findModel(ID, { modelFolder: at('copy') });
  expect(copy.model.cacheKey).toBe(first.model.cacheKey);
  write('model.safetensors', weightsWithBias(0.5));
  const second = await findModel(ID, { modelFolder: folder });
  expect(second.state).toBe('ready');
  expect(second.model.cacheKey).not.toBe(first.model.cacheKey);
});

test.each([
  ['no weights', {}, 'no model.safetensors'],
  [
    'a Git LFS pointer',
    { 'model.safetensors': 'version 1\noid sha256:ab\n' },
    'not a whole DINOv2 checkpoint',
  ],
  ['half a file', { 'model.safetensors': WEIGHTS.subarray(0, 100_000) }, 'not a whole DINOv2 checkpoint'],
  ['weights that are not numbers', { 'model.safetensors': weightsWithBias(Number.NaN) }, 'model.safetensors'],
])('a named folder with %s is refused, and nothing is downloaded in its place', async (_, files, cause) => {
  const hub = await mockHub(whole);
  expect(await fetchModel(ID, { modelFolder: workspace(files).folder })).toEqual(unavailable(cause));
  expect(hub.requests).toEqual([]);
});

test('an engine serves with the offline features until the model is there, and then with the model', async () => {
  await mockHub(whole);
  const { engine, open } = await indexedCollection({ preset: 'default' });
  expect(await engine.status()).toMatchObject({ features: 'offline', model: { state: 'absent' } });
  await engine.close();

  await fetchModel(ID);
  const restarted = open({ preset: 'default' });
  const { features, model } = await restarted.settled();
  expect({ features, model }).toEqual({ features: 'model' });
  expect(termsIn(await restarted.suggest('sun-9.png', { top: 3 })).sort()).toEqual(['circle', 'red', 'sun']);
});
