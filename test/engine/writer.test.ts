import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { freemem } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findModel } from '../../src/engine/model';
import { Writer } from '../../src/engine/writer/writer';
import { findFfmpeg } from '../../src/features/ffmpeg/find';
import { children } from '../faults/victims';
import { emptyCaches, mockHub } from '../fixtures/hub';
import { drawPicture } from '../fixtures/pictures';
import { tinySmolvlmFiles } from '../fixtures/tiny-smolvlm';
import { workspace } from '../fixtures/workspace';

vi.mock('node:os', async (original) => ({ ...(await original()), freemem: vi.fn(() => 8e9) }));

const ID = 'smolvlm-500m';
const [SUN, SEA] = [await drawPicture('sun', 1), await drawPicture('sea', 1)];

/** Rounding depends on what the model has cached, so the same pixels give nearly the same numbers. */
function expectLike(seen, like, unlike) {
  const distanceTo = (other) => Math.hypot(...seen.map((log, token) => log - other[token]));
  expect(distanceTo(like) / distanceTo(unlike)).toBeLessThan(0.25);
}

function withWriter() {
  emptyCaches();
  const space = workspace({ 'sun.png': SUN, 'sea.png': SEA });
  const options = { folder: space.folder, modelFolder: workspace(tinySmolvlmFiles()).folder };
  const writer = new Writer(options, () => {});
  onTestFinished(() => writer.close());
  const firstStep = async (file) => (await (await writer.forItem(file)).next('Say.', [[]]))[0];
  return { ...space, options, writer, firstStep, processes: children('writer') };
}

test('it answers for the picture as it is on the disk now, and one bad file costs nothing else', async () => {
  const { writer, firstStep, write, processes } = withWriter();
  expect(writer.isReady).toBe(false);
  const [sun, sea] = [await firstStep('sun.png'), await firstStep('sea.png')];
  expect(writer.isReady).toBe(true);
  expect(sun.reduce((sum, log) => sum + Math.exp(log), 0)).toBeCloseTo(1, 3);

  write('cut.png', SUN.subarray(0, 200));
  await expect(firstStep('cut.png')).rejects.toThrow('cut short');
  await expect(firstStep('none.png')).rejects.toThrow('no such file');
  expect(await writer.forItem('song.wav')).toMatchObject({
    message: expect.stringContaining('only at pictures'),
  });
  write('sun.png', SEA);
  expectLike(await firstStep('sun.png'), sea, sun);
  write('turned.png', await sharp(SEA).rotate(180).withMetadata({ orientation: 3 }).png().toBuffer());
  expectLike(await firstStep('turned.png'), sea, sun);
  expect(processes).toHaveLength(1);
});

test.skipIf(!findFfmpeg())('a clip is seen by a frame that shows something', async () => {
  const { firstStep, folder } = withWriter();
  const clip = (name, filter) =>
    execFileSync(
      findFfmpeg(),
      ['-v', 'error', '-loop', '1', '-t', '5', '-i', 'sun.png', '-vf', filter, '-c:v', 'png', name],
      { cwd: folder },
    );
  clip('black.mov', 'lutrgb=0:0:0');
  clip('late.mov', "lutrgb=0:0:0:enable='lt(t,3)'");
  expectLike(await firstStep('late.mov'), await firstStep('sun.png'), await firstStep('black.mov'));
});

test("a keystroke's steps go before a batch's, and an aborted step is rejected at once", async () => {
  const { writer } = withWriter();
  const [batch, typing] = [
    await writer.forItem('sun.png'),
    await writer.forItem('sea.png', { urgent: true }),
  ];
  const order = [];
  const step = (name, model, signal?) =>
    model.next('Say.', [[]], signal).then(
      () => order.push(name),
      ({ name }) => order.push(name),
    );
  const controller = new AbortController();
  const steps = [step('first', batch), step('second', batch), step('stale', typing, controller.signal)];
  steps.push(step('key', typing).then(() => step('next key', typing)));
  controller.abort();
  await Promise.all(steps);
  expect(order).toEqual(['AbortError', 'first', 'key', 'next key', 'second']);
});

test('a crash is one clear message, and the next sentence starts the model again', async () => {
  const { writer, firstStep, processes } = withWriter();
  processes.doomed = 1;
  await expect(firstStep('sun.png')).rejects.toThrow(/^The writing model stopped\. .*too little memory\.$/);
  expect(writer.isReady).toBe(false);
  expect(await firstStep('sun.png')).toBeInstanceOf(Float32Array);
});

test('a damaged model is one clear message, and is built again', async () => {
  const { options, firstStep } = withWriter();
  const { path, bytes } = (await findModel(ID, options)).model.files.decoder;
  const sound = readFileSync(path);
  writeFileSync(path, Buffer.alloc(bytes, 0xff));
  await expect(firstStep('sun.png')).rejects.toThrow(/^The writing model stopped\. .*cannot be loaded\.$/);
  await firstStep('sun.png');
  expect(readFileSync(path).equals(sound)).toBe(true);
});

test('a model that cannot be built is tried once, until it is looked for again', async () => {
  const { writer, options } = withWriter();
  const weights = join(options.modelFolder, 'SmolVLM-500M-Instruct/model.safetensors');
  const [sound, builders] = [readFileSync(weights), children('model')];
  writeFileSync(weights, sound.subarray(0, 100));
  for (const file of ['sun.png', 'sea.png'])
    expect(await writer.forItem(file)).toMatchObject({ message: expect.stringContaining('cannot be used') });
  expect(builders).toHaveLength(1);
  writeFileSync(weights, sound);
  writer.lookForModel();
  expect(await writer.lack()).toBeUndefined();
});

test('too little memory keeps it from starting, but does not stop one that runs', async () => {
  const { writer, firstStep, processes } = withWriter();
  onTestFinished(() => void freemem.mockReset());
  freemem.mockReturnValue(3e8);
  if (process.platform !== 'darwin')
    expect(await writer.forItem('sun.png')).toMatchObject({
      message: expect.stringContaining('300 MB is free'),
    });
  expect(processes).toHaveLength(0);
  freemem.mockReturnValue(8e9);
  await firstStep('sun.png');
  freemem.mockReturnValue(3e8);
  expect(await writer.lack()).toBeUndefined();
});

test('its process ends when idle, and a model that was handed out starts another', async () => {
  const { writer, processes } = withWriter();
  const model = await writer.forItem('sun.png');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const before = await model.next('Say.', [[]]);
  await new Promise(setImmediate);
  await new Promise(setImmediate);
  vi.runOnlyPendingTimers();
  await once(processes[0], 'exit');
  expect(await model.next('Say.', [[]])).toEqual(before);
});

test('the status says that it is lacking only where it would write, and the engine downloads nothing', async () => {
  const hub = await mockHub((_, response) => response.writeHead(503).end());
  const space = workspace({ 'sun.png': SUN });
  const modelFolder = workspace(tinySmolvlmFiles()).folder;
  const open = (options, where = space) => where.open({ preset: 'default', captionsOnly: true, ...options });
  const lackOf = async (engine) => (await engine.settled()).writer;
  expect(await lackOf(open({ preset: 'quick' }))).toBeUndefined();
  expect(await lackOf(open({ captionServer: { url: hub.url } }))).toBeUndefined();
  expect(await lackOf(open({}, workspace({ 'a.md': 'A fox.' })))).toBeUndefined();

  const engine = open({ modelFolder });
  expect(await lackOf(engine)).toEqual({ state: 'absent' });
  await findModel(ID, { modelFolder });
  await engine.lookForModel();
  expect(await lackOf(engine)).toBeUndefined();
  expect(await new Writer({ folder: space.folder }, () => {}).forItem('sun.png')).toEqual({
    state: 'absent',
  });
  expect(hub.requests).toEqual([]);
});
