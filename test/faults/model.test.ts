import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { findModel } from '../../src/engine/model';
import { startChild } from '../../src/engine/process/child';
import { writeReceipt } from '../../src/models/cache';
import { drawPicture } from '../fixtures/pictures';
import { tinyWeights } from '../fixtures/tiny-model';
import { workspace } from '../fixtures/workspace';
import { children } from './victims';

afterEach(() => vi.unstubAllEnvs());

async function withWeights() {
  const space = workspace({ 'a.png': await drawPicture('sun', 1), 'b.png': await drawPicture('sea', 1) });
  const modelFolder = join(space.root, 'weights');
  mkdirSync(modelFolder);
  writeFileSync(join(modelFolder, 'model.safetensors'), tinyWeights());
  vi.stubEnv('CAPTIONWALK_MODELS', join(space.root, 'models'));
  return { space, options: { preset: 'default', modelFolder } };
}

/** Its size stays, so it passes for the file that was prepared. */
async function spoilModel(options) {
  const { path } = (await findModel('dinov2-small', options)).model.files.encoder;
  const sound = readFileSync(path);
  writeFileSync(path, Buffer.alloc(sound.length, 0xff));
  return { path, sound };
}

test('a prepared model that no longer loads is prepared afresh, and no picture is blamed', async () => {
  const { space, options } = await withWeights();
  const { path, sound } = await spoilModel(options);
  const engine = space.open(options);
  expect(await engine.settled()).toMatchObject({ features: 'model', items: 2 });
  expect(await engine.problems()).toEqual([]);
  expect(readFileSync(path).equals(sound)).toBe(true);
});

test('if it cannot be prepared either, there is one message, and the offline features serve', async () => {
  const { space, options } = await withWeights();
  await spoilModel(options);
  children('model', Number.POSITIVE_INFINITY);
  const engine = space.open(options);
  expect(await engine.settled()).toMatchObject({
    features: 'offline',
    model: { state: 'unavailable', message: expect.stringContaining('The model process stopped') },
  });
  expect(await engine.problems()).toEqual([]);
});

test('a model that failed but is intact is tried again, and not built again', async () => {
  const { options } = await withWeights();
  const { model } = await findModel('dinov2-small', options);
  const { ino, mtimeMs } = statSync(model.files.encoder.path);
  writeReceipt(model, true);
  const processes = children('model');
  for (const _ of [1, 2]) expect(await findModel('dinov2-small', options)).toMatchObject({ state: 'ready' });
  expect(processes).toHaveLength(1);
  expect(statSync(model.files.encoder.path)).toMatchObject({ ino, mtimeMs });
});

test("a cancellation reaches the inference service in the extractor's process", async () => {
  const { space, options } = await withWeights();
  const tools = { model: (await findModel('dinov2-small', options)).model };
  // The extractor asks this in the middle of a job, and only the first job is cancelled.
  const extractor = startChild('extractor', { knows: () => extractor.call.abort(1).then(() => false) });
  onTestFinished(extractor.kill);
  const extract = (id) => extractor.call.extract(space.at('a.png'), tools, false, id);
  expect(await extract(1)).toEqual({ fault: expect.stringContaining('aborted') });
  expect((await extract(2)).description.picture).toHaveLength(128);
});

test('a model process that dies once is started again', async () => {
  const { space, options } = await withWeights();
  const processes = children('model', 1);
  expect(await findModel('dinov2-small', options)).toMatchObject({ state: 'ready' });
  expect(processes.length).toBe(2);
  expect(readdirSync(join(space.root, 'models'))).toHaveLength(2);
});
